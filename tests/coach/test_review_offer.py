"""Once a daily has closed, the front page offers its review."""

import re
from datetime import timedelta

import pytest

from game.play.games import open_contest
from game.rules import RESTART
from tests.helpers import answer_waiting, make_daily, make_player, play_daily, play_until_stuck, run
from tests.leaderboard.builders import score, visitor

pytestmark = pytest.mark.django_db
OFFER = "See where the win slipped."


@pytest.fixture
def daily(clock):
    daily = make_daily(seed=1)
    for days in (1, 2):
        make_daily(daily.date + timedelta(days=days))
    for name in "abcdefgh":
        score(f"rival-{name}", 2)
    return daily


def test_it_appears_at_the_close_reviews_the_result_and_then_goes(client, player, daily, clock):
    stuck = play_until_stuck(open_contest(player, daily))
    run(stuck, RESTART, daily.deal.solution[0])
    clock.move_to(daily.closes_at - timedelta(seconds=1))
    assert OFFER not in client.get("/").text

    clock.move_to(daily.closes_at)
    page = client.get("/").text
    assert "Yesterday you finished 9th." in page
    url, field = re.search(
        r'class="offer" method="post" action="(.*?)".*?<button[^>]* name="(\w+)"', page, re.S
    ).groups()
    waiting = client.post(url, {field: ""}, follow=True)
    assert f'<input type="hidden" name="{field}">' in waiting.text
    answer_waiting()
    assert OFFER in client.get("/").text

    assert "Find a move" in client.post(url, {field: ""}, follow=True).text
    review = client.get(url)
    assert review.context["replay"]["last"] == stuck.cursor
    assert "lost the win" in review.text
    assert "changed since this review" not in review.text
    assert OFFER not in client.get("/").text


def test_it_names_the_day_after_midnight_and_ends_at_the_next_close(client, player, daily, clock):
    play_daily(player, daily, 40)
    clock.move_to(daily.closes_at + timedelta(hours=23))
    assert "On Monday you finished 9th." in client.get("/").text
    clock.shift(timedelta(hours=1))
    assert OFFER not in client.get("/").text


def test_a_guest_hears_the_rank_that_they_would_have_had(daily, clock):
    guest = make_player()
    play_daily(guest, daily, 40)
    clock.move_to(daily.closes_at)
    assert "Yesterday you would have been 9th." in visitor(guest).get("/").text


@pytest.mark.parametrize("piles", [1, 52])
def test_it_is_not_made_to_a_winner_or_to_one_who_made_no_move(client, player, daily, clock, piles):
    play_daily(player, daily, piles)
    clock.move_to(daily.closes_at)
    assert OFFER not in client.get("/").text
