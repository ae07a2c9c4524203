import json

import pytest
from django.urls import reverse

from game.coach.wording import spoken
from game.play.models import Player
from game.puzzles.course.lessons import LESSONS
from game.rules import format_line
from game.solver.search import solve
from tests.helpers import make_player
from tests.leaderboard.builders import account, visitor

pytestmark = pytest.mark.django_db

WHOLE = LESSONS[-1].drills[0]


def send(client, url, **command):
    """As the table's script does."""
    return client.post(url, {"version": 0, **command}, headers={"HX-Request": "true"})


def win(client, lesson, number):
    drill, url = lesson.drills[number - 1], reverse("course-drill", args=[lesson.slug, number])
    finish = solve(drill.start.replay(drill.guided), 1).moves
    *before, last = (*drill.guided, *finish)
    return send(client, f"{url}?line={format_line(before)}", move=str(last)).json()


def finished(client):
    return client.get("/course/").context["finished"]


def sign_in(client, name):
    user = account(name)
    user.set_password("a long walk by the sea")
    user.save()
    client.post(reverse("account_login"), {"login": name, "password": "a long walk by the sea"})


def test_the_course_is_finished_lesson_by_lesson(client):
    for lesson in LESSONS:
        for number, drill in enumerate(lesson.drills, 1):
            assert client.get("/course/").context["upcoming"] == lesson
            state = win(client, lesson, number)
            assert (state["status"], state["locked"]) == ("won", True)
            assert state["said"] == spoken(str(drill.praise))
    assert finished(client) == list(LESSONS)
    assert f'href="{reverse("classic")}"' in state["parts"]["onward"]


def test_a_losing_move_is_explained_and_can_be_taken_back_after_playing_on(client):
    lost = send(client, "/course/top-card/", move="9H>KH").json()
    assert lost["said"] == (
        "9 of hearts onto king of hearts loses the win. "
        "After that, nothing can ever match the king of clubs."
    )
    later = send(client, lost["url"], move="9H>TH").json()
    assert later["said"] == lost["said"]
    assert 'name="jump" value="0"' in later["parts"]["onward"]
    assert send(client, later["url"], jump=0).json()["line"] == ""


def test_a_hint_is_given_only_when_asked_for(client):
    assert client.get("/course/top-card/").context["state"]["hint"] == ""
    assert client.get("/course/top-card/?hint").context["state"]["hint"] == "KH>TH"


def test_without_a_script_a_pile_is_picked_and_then_moved(client):
    assert 'value="KH&gt;TH"' in client.post("/course/top-card/", {"pick": "KH"}).text
    assert "keeps the win" in client.post("/course/top-card/", {"move": "KH>TH"}, follow=True).text


def test_the_guided_game_takes_back_another_move_without_calling_it_lost(client):
    other = next(move for move in WHOLE.start.legal_moves() if move != WHOLE.guided[0])
    reply = send(client, "/course/whole-game/", move=str(other))
    assert (reply.status_code, reply.json()["line"]) == (422, "")
    assert "That may win too" in reply.json()["parts"]["note"]
    assert reply.json()["hint"] == str(WHOLE.guided[0])
    assert client.get("/course/whole-game/", {"line": str(other)}).url == "/course/whole-game/"


@pytest.mark.parametrize("line", ["x", "KH>KC", "KH>TH " * 500, "<b>>\x00"])
def test_a_line_that_cannot_be_played_starts_the_row_again(client, line):
    assert client.get("/course/top-card/", {"line": line}).url == "/course/top-card/"


@pytest.mark.parametrize("path", ["nothing/", "order/0/", "order/3/"])
def test_there_is_no_other_lesson(client, path):
    assert client.get(f"/course/{path}").status_code == 404


def test_a_damaged_cookie_keeps_the_lessons_that_it_names(client):
    client.cookies["course"] = "order..<b>"
    assert client.get("/course/").context["finished"] == [LESSONS[0]]


def test_a_lesson_is_finished_only_when_all_its_rows_are(client):
    state = win(client, LESSONS[0], 2)
    assert finished(client) == []
    assert 'href="/course/order/1/"' in state["parts"]["onward"]
    win(client, LESSONS[0], 1)
    assert finished(client) == [LESSONS[0]]


def test_a_link_to_a_won_row_finishes_nothing(client):
    line = format_line(solve(LESSONS[0].drills[0].start, 1).moves)
    assert client.get("/course/order/", {"line": line}).context["state"]["status"] == "won"
    assert not Player.objects.exists()


def test_a_guests_rows_join_the_accounts_at_sign_in_and_follow_it(client):
    win(visitor("ada"), LESSONS[0], 1)
    for number in (1, 2):
        win(client, LESSONS[1], number)
    win(client, LESSONS[0], 2)
    sign_in(client, "ada")
    assert finished(visitor("ada")) == list(LESSONS[:2])


def test_the_old_cookie_is_carried_over_at_sign_in(client):
    client.cookies["course"] = "sweepers"
    sign_in(client, "ada")
    assert finished(visitor("ada")) == [LESSONS[4]]


def test_the_old_cookie_is_stored_for_a_player_and_then_dropped():
    guest = make_player()
    client = visitor(guest)
    client.cookies["course"] = "order"
    assert client.get("/course/").cookies["course"].value == ""
    assert finished(visitor(guest)) == [LESSONS[0]]


def test_finished_rows_are_in_the_download(client):
    win(client, LESSONS[0], 2)
    data = json.loads(client.get(reverse("account-download")).getvalue())
    assert data["course"] == [{"lesson": "order", "row": 2}]
