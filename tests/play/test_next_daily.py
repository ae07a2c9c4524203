"""Which daily the front page opens, and what is offered from yesterday."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from game.play.next_daily import daily_to_play
from game.rules import Level
from tests.helpers import NOON, make_daily, make_player, play_daily, play_until_stuck, run
from tests.pages import texts

pytestmark = pytest.mark.django_db
DAY = timedelta(days=1)


@pytest.fixture
def player(client, time_machine):
    time_machine.move_to(NOON - timedelta(hours=2))
    player = make_player("tester")
    client.force_login(player.user)
    return player


def both_dailies():
    return make_daily(seed=1), make_daily(level=Level.RELAXED, seed=2)


def opened(client):
    return client.get("/").context["level"]


def test_the_front_page_is_relaxed_until_that_is_won_once(client, player):
    classic, relaxed = both_dailies()
    play_daily(player, classic, 40)
    game = play_daily(player, relaxed, 6)
    assert opened(client) == Level.RELAXED

    run(game, relaxed.deal.solution[-1])

    assert opened(client) == Level.CLASSIC


def test_afterwards_it_is_the_daily_under_way_or_else_the_one_not_played(
    client, player, time_machine
):
    play_daily(player, make_daily(level=Level.RELAXED), 5)
    time_machine.shift(DAY)
    classic, relaxed = both_dailies()
    assert opened(client) == Level.CLASSIC
    game = play_daily(player, classic, 40)
    assert opened(client) == Level.CLASSIC
    play_until_stuck(game)
    assert opened(client) == Level.RELAXED
    play_daily(player, relaxed, 40)
    assert opened(client) == Level.RELAXED


def test_choosing_costs_a_newcomer_no_query_and_a_player_two(client, player):
    def extra_queries(visitor):
        counts = []
        for url in ("/", "/", f"/{opened(visitor)}/"):
            with CaptureQueriesContext(connection) as queries:
                visitor.get(url)
            counts.append(len(queries))
        return counts[1] - counts[2]

    play_daily(player, both_dailies()[1], 5)

    assert (extra_queries(Client()), extra_queries(client)) == (0, 2)


def test_yesterdays_unfinished_daily_comes_before_a_review_and_before_today(
    client, player, time_machine
):
    play_daily(player, make_daily(), 10)
    time_machine.shift(DAY)
    begun = make_daily()
    play_daily(player, begun, 40)
    time_machine.shift(DAY)
    both_dailies()

    offers = texts(client.get("/").text, "*", classes="offer")

    assert offers == ["Yesterday’s daily is still open. Finish it"]
    assert daily_to_play(player) == begun


@pytest.mark.parametrize("is_regular", [True, False])
def test_an_untouched_daily_is_offered_only_to_a_player_who_skipped_it(
    client, player, time_machine, is_regular
):
    if is_regular:
        play_daily(player, make_daily(), 1)
    time_machine.shift(DAY)
    make_daily()
    time_machine.shift(DAY)
    play_daily(player, make_daily(), 50)

    assert ("Yesterday’s daily is still open" in client.get("/classic/").text) == is_regular
