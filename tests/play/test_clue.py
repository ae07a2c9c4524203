"""The clue on the table's page, and Hint's hand-over."""

import pytest

from game.deals.models import Deal
from game.play.games import practise_deal
from game.play.preferences import save_preferences
from game.rules import Level
from game.rules.clues import SWEEP_FROM
from game.rules.suggestions import HAND_OVER_AT
from tests.helpers import make_daily, make_deal, make_player, play_daily, run
from tests.pages import attribute, elements, texts

pytestmark = pytest.mark.django_db


@pytest.fixture
def player(client):
    player = make_player("tester")
    client.force_login(player.user)
    return player


def starred(page):
    return {dict(pile.attributes)["data-top"] for pile in elements(page, "*", classes="sweeper")}


def shows_the_line(page):
    return any("hidden" not in dict(each.attributes) for each in elements(page, "a", id="clue"))


def test_a_newcomer_sees_the_clue_its_cards_and_the_way_to_its_lesson(client):
    Deal.objects.filter(pk=make_daily().deal_id).update(clue="Q")

    page = client.get("/classic/").text

    assert texts(page, "a", id="clue") == ["Keep the Queens"]
    assert starred(page) == {"QC", "QD", "QH", "QS"}
    assert "marking" in attribute(page, "div", "class", id="table")
    assert client.get(attribute(page, "a", "href", id="clue")).status_code == 200


@pytest.mark.parametrize(("piles", "is_shown"), [(SWEEP_FROM + 1, True), (SWEEP_FROM, False)])
def test_the_line_goes_when_it_is_time_to_sweep(client, player, piles, is_shown):
    deal = make_deal(use="practice", clue="7")
    game = run(practise_deal(player, deal), *deal.solution[: 52 - piles])

    assert shows_the_line(client.get(f"/games/{game.id}/").text) == is_shown


@pytest.mark.parametrize(("clue", "is_hidden"), [("", False), ("Q", True)])
def test_nothing_is_marked_with_no_clue_or_a_hidden_one(client, player, clue, is_hidden):
    save_preferences(player, {"hide_clue": is_hidden})
    game = practise_deal(player, make_deal(use="practice", clue=clue))

    page = client.get(f"/games/{game.id}/").text

    assert (starred(page), shows_the_line(page)) == (set(), False)


@pytest.mark.parametrize("level", [Level.CLASSIC, Level.RELAXED])
@pytest.mark.parametrize("above", [0, 1])
def test_hint_says_when_the_finish_is_the_players_own(client, player, level, above):
    game = play_daily(player, make_daily(level=level), HAND_OVER_AT[level] + above)

    page = client.post(f"/games/{game.id}/hint/", {"version": game.version}).text

    assert ("The finish is your own." in page) == (not above)
    assert ("A suggestion." in page) == bool(above)
