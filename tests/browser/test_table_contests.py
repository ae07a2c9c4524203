"""A race and a challenge have the daily's clue, and its way back from a dead end."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from game.deals.models import Deal
from game.play.retries import latest_untried
from game.races import challenges, rounds
from game.rules import Level
from tests.browser.table import Table
from tests.helpers import make_player, play_until_stuck
from tests.races.builders import game_of, lobby, stock_deals


@pytest.fixture
def ada(phone, sign_in, monkeypatch):
    monkeypatch.setattr(rounds, "COUNTDOWN", timedelta())
    player = make_player("ada")
    sign_in(phone, player.user)
    return player


def classic_race(host):
    return rounds.start_round(lobby(host, make_player("bea"), level=Level.CLASSIC), host)


@pytest.mark.parametrize("kind", ["race", "challenge"])
def test_the_clue_is_named_and_its_cards_are_marked(phone, ada, kind):
    if kind == "race":
        contest = classic_race(ada)
    else:
        stock_deals(1, Level.CLASSIC)
        contest = challenges.create_challenge(ada, level="classic", hours=1)
    Deal.objects.update(clue="Q")

    phone.goto(contest.get_absolute_url())
    if kind == "challenge":
        phone.get_by_role("button", name="Start", exact=True).click()

    expect(phone.get_by_role("link", name="Keep the Queens")).to_be_in_viewport(ratio=1)
    expect(phone.locator("#note")).to_contain_text("Move a pile")
    expect(phone.locator("#row .sweeper")).to_have_count(4)
    expect(phone.locator("#row .sweeper[data-top^=Q]")).to_have_count(4)


def test_a_stuck_racer_goes_back_to_an_untried_move(phone, ada):
    race = classic_race(ada)
    game = play_until_stuck(game_of(race, ada))
    cursor = latest_untried(game).cursor
    table = Table(phone, race.get_absolute_url())

    expect(table.note).to_have_text("")
    table.button("Undo and keep trying").tap()

    assert table.saved(game.version + 1).cursor == cursor
