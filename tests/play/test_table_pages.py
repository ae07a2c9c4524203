"""The front page, the practice chooser and preferences."""

import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from game.play.models import Game, Player
from game.rules import Level
from tests.helpers import NOON, make_daily, make_deal, make_player, play_daily
from tests.pages import attribute, texts

pytestmark = pytest.mark.django_db
TODAY = NOON.date()
DAY = timedelta(days=1)


@pytest.fixture(autouse=True)
def at_noon(time_machine):
    time_machine.move_to(NOON, tick=False)


def shown(response):
    return " ".join(re.findall(r'data-top="(..)"', response.text))


def test_looking_shows_the_deal_but_not_its_line_and_stores_nothing(client):
    classic, relaxed, closed = make_daily(), make_daily(level="relaxed"), make_daily(TODAY - DAY)
    pages = {
        "/": relaxed,
        "/classic/": classic,
        "/classic/?pick=%00": classic,
        "/relaxed/": relaxed,
        "/daily/today/relaxed/": relaxed,
        f"/daily/{closed.date}/classic/": closed,
    }
    for url, daily in pages.items():
        response = client.get(url)

        assert shown(response) == daily.deal.cards
        assert not re.search(r"\b[2-9TJQKA][CDHS](>|&gt;)", response.text)
        assert "no-store" in response["Cache-Control"]
    assert [client.get(url).status_code for url in ("/practice/", "/preferences/")] == [200, 200]
    assert not any(model.objects.exists() for model in (Player, Game, Session))


@pytest.mark.parametrize("day", [TODAY + DAY, "9999-12-31", "0001-01-01", "2041-02-30"])
def test_a_future_or_missing_day_is_not_found(client, day):
    move = str(make_daily(TODAY + DAY).deal.solution[0])

    assert client.get(f"/daily/{day}/classic/").status_code == 404
    assert (
        client.post(f"/daily/{day}/classic/act/", {"version": 0, "move": move}).status_code == 404
    )


def test_a_curators_title_and_note_are_shown_as_text(client):
    make_daily(title="<i>Squeeze</i>", note="Mind the <b>kings</b>")

    text = client.get("/").text

    assert texts(text, "h1") == ["<i>Squeeze</i>"]
    assert "Mind the &lt;b&gt;kings&lt;/b&gt;" in text


@pytest.mark.parametrize(
    ("piles", "hour", "is_offered"),
    [(None, 11, False), (30, 11, True), (1, 11, False), (30, 12, False)],
)
def test_yesterday_is_offered_while_open_and_unfinished(
    client, time_machine, piles, hour, is_offered
):
    yesterday, player = make_daily(), make_player("tester")
    if piles:
        play_daily(player, yesterday, piles)
    time_machine.move_to((NOON + DAY).replace(hour=hour))
    make_daily()
    client.force_login(player.user)

    assert (f'href="/daily/{TODAY}/classic/"' in client.get("/").text) == is_offered


def test_the_front_page_waits_for_a_deal_that_is_being_solved(client):
    polling = {"HX-Request": "true"}
    assert "almost ready" in client.get("/").text
    assert client.get("/", headers=polling).status_code == 204

    make_daily()

    assert client.get("/", headers=polling)["HX-Refresh"] == "true"


def test_practice_deals_the_chosen_level_and_difficulty(client):
    make_deal(Level.RELAXED, use="pool", difficulty="easy")
    hard = make_deal(Level.RELAXED, use="pool", difficulty="hard")

    response = client.post("/practice/", {"level": "relaxed", "difficulty": "hard"}, follow=True)

    assert shown(response) == hard.cards
    assert "an estimate from simulated play" in response.text
    assert Client().get(response.redirect_chain[0][0]).status_code == 404


@pytest.mark.parametrize(
    ("level", "status", "words"),
    [("expert", 400, "Choose a level"), ("classic", 503, "still being solved")],
)
def test_practice_says_why_it_cannot_deal_and_keeps_the_choice(client, level, status, words):
    response = client.post("/practice/", {"level": level, "difficulty": "hard"})

    assert response.status_code == status
    assert words in response.text
    assert 'value="hard" checked' in response.text
    assert not Game.objects.exists()


def test_a_guests_preferences_are_stored_and_shape_every_page(client):
    client.post("/preferences/", {"theme": "dark", "four_colour": "on"})
    client.post("/preferences/switch/", {"mark_movable": "on", "hide_clue": "on", "theme": "light"})

    chosen = {"theme": "dark", "four_colour": True, "mark_movable": True, "hide_clue": True}
    assert Player.objects.get().preferences == chosen
    assert 'data-theme="dark"' in client.get("/practice/").text
    assert "four-colour" in client.get("/practice/").text

    client.post("/preferences/", {"theme": "auto"})

    assert attribute(client.get("/practice/").text, "html", "data-theme") == "auto"
    assert "four-colour" not in client.get("/practice/").text


def test_an_unknown_theme_is_refused_and_stores_nothing(client):
    assert client.post("/preferences/", {"theme": "sepia"}).status_code == 400
    assert not Player.objects.exists()
