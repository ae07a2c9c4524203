import html
import re

import pytest

from game.guide.lessons import LESSONS
from game.rules import LEAP, SLIDE
from tests.helpers import NOON, make_daily, make_player
from tests.pages import attribute

# No test without the database mark can store anything: a query would fail it.


def find(pattern, response):
    return html.unescape(re.search(pattern, response.text)[1])


def tops(response):
    return " ".join(re.findall(r'data-top="(..)"', response.text))


def press(client, response, **fields):
    return client.post(attribute(response.text, "form", "action", id="play"), fields, follow=True)


def test_the_guided_lessons_allow_only_the_moves_that_they_teach():
    taught = []
    for lesson in LESSONS[:-1]:
        row = lesson.start
        while not lesson.is_over(row):
            [move] = row.legal_moves()
            taught.append((str(move), row.distance(move)))
            row = row.play(move)
        assert not row.legal_moves()
    assert taught == [("9H>4H", SLIDE), ("7H>7C", LEAP), ("JH>3H", SLIDE), ("8S>8C", LEAP)]


def test_the_whole_tutorial_is_played_with_no_database_and_leads_back(client):
    page = client.get("/tutorial/", {"next": "/deals/a/b/"})
    for line in ["9H>4H", "7H>7C", "JH>3H 8S>8C", "6S>6H QS>6S QH>QS"]:
        assert 'button primary" href="/' not in page.text
        for move in line.split():
            page = press(client, page, move=move)
        finished, onward = page, find(r'class="button primary" href="(/.+?)"', page)
        if onward.startswith("/tutorial/"):
            page = client.get(onward)
    assert (tops(finished), onward) == ("QH", "/deals/a/b/")
    assert set(client.cookies) == {"csrftoken", "welcomed"}


def test_getting_stuck_teaches_undo(client):
    page = client.get("/tutorial/4/", {"line": "QH>QS 6S>6H"})
    assert "you are stuck" in page.text
    assert tops(press(client, page, step="undo")) == "6H 6S QH"


@pytest.mark.parametrize(
    ("fields", "status", "words"),
    [
        ({"move": "7H>KD"}, 422, "only one or three places"),
        ({"move": "7H>2S"}, 422, "neither suit nor rank"),
        ({"step": "undo"}, 422, "no move to undo"),
        ({"move": "\0"}, 400, "is not a move"),
        ({"hint": "ask"}, 400, "Send one move"),
        ({}, 400, "Send one move"),
    ],
)
def test_a_refused_move_says_why_and_changes_nothing(client, fields, status, words):
    response = client.post("/tutorial/2/", fields)
    assert (response.status_code, tops(response)) == (status, "7C KD 2S 7H")
    assert words in response.text


@pytest.mark.parametrize("line", ["KC>9H", "nonsense", "9H>4H " * 500], ids=len)
def test_an_address_with_impossible_moves_starts_its_lesson_again(client, line):
    assert client.get("/tutorial/1/", {"line": line}).url == "/tutorial/1/"


@pytest.mark.parametrize("number", [0, len(LESSONS) + 1])
def test_there_are_no_other_lessons(client, number):
    assert client.get(f"/tutorial/{number}/").status_code == 404


@pytest.mark.parametrize("away", ["//other.invalid/", "javascript:x", "/\\other.invalid", "/\na"])
def test_the_way_back_never_leaves_the_site(client, away):
    assert "Location" not in client.post("/tutorial/skip/", {"next": away})
    assert find(r'href="(.+?)">Skip the tut', client.get("/tutorial/", {"next": away})) == "/"


@pytest.mark.django_db
@pytest.mark.parametrize("answer", ["skip", "take", "has played"])
def test_the_offer_is_made_to_a_newcomer_and_does_not_come_back(client, answer, time_machine):
    time_machine.move_to(NOON)
    make_daily()
    assert "Learn in a minute" in client.get("/").text
    if answer == "skip":
        assert client.post("/tutorial/skip/", {"next": "/relaxed/"}).url == "/relaxed/"
    elif answer == "take":
        client.get("/tutorial/")
    else:
        client.force_login(make_player("regular").user)
    assert "Learn in a minute" not in client.get("/").text
