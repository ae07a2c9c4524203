"""Real threads on real connections."""

import threading
import time
from functools import partial

import pytest
from django.db import connection, transaction

from common.refusals import NotFound
from game.deals.models import Deal
from game.play import actions, games
from game.play.actions import Stale, play_command
from game.play.carry_over import carry_over
from game.play.games import open_contest, start_practice
from game.play.models import Entry, Game
from game.rules import Command, Level
from game.solver.bands import Difficulty
from tests.helpers import at_once, make_daily, make_deal, make_player

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def game():
    return open_contest(make_player(), make_daily(seed=1))


def sending(game, move):
    return partial(play_command, game.player, game.id, 0, Command.move(str(move)))


def one_behind_the_other(first, second):
    """The first does its work, and commits only once the second is waiting for one of its locks."""
    has_worked = threading.Event()

    @transaction.atomic
    def lead():
        outcome = first()
        has_worked.set()
        for _ in range(6000):
            with connection.cursor() as cursor:
                cursor.execute(
                    "SELECT 1 FROM pg_locks"
                    " WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
                )
                if cursor.fetchone():
                    return outcome
            time.sleep(0.01)
        raise AssertionError("The second never had to wait.")

    def follow():
        assert has_worked.wait(timeout=60)
        return second()

    return at_once(lead, follow)


def test_a_copy_of_a_move_that_waited_for_it_succeeds_and_applies_nothing(game):
    replies = one_behind_the_other(*[sending(game, game.deal.solution[0])] * 2)
    assert [(reply.version, reply.result) for reply in replies] == [(1, (51, 0, 0))] * 2
    assert game.log.count() == 1


def test_a_different_move_that_waited_for_the_first_is_stale(game):
    moves = game.row.legal_moves()[:2]
    replies = one_behind_the_other(*(sending(game, move) for move in moves))
    assert [type(reply) for reply in replies] == [Game, Stale]
    assert [action.move for action in game.log.all()] == [str(moves[0])]


def test_control_without_the_lock_both_moves_pass_the_version_check(game, monkeypatch):
    both_have_read = threading.Barrier(2)

    def unlocked(player, game_id, lock):
        found = games.get_game(player, game_id)
        both_have_read.wait(timeout=60)
        return found

    monkeypatch.setattr(actions, "get_game", unlocked)
    replies = at_once(*(sending(game, move) for move in game.row.legal_moves()[:2]))
    assert sorted(type(reply).__name__ for reply in replies) == ["Game", "IntegrityError"]


def test_two_tabs_opening_a_daily_get_one_game():
    player, daily = make_player(), make_daily()
    first, second = one_behind_the_other(*[partial(open_contest, player, daily)] * 2)
    assert first.id == second.id


def test_players_at_once_get_different_deals_from_the_pool():
    for _ in range(6):
        make_deal(use=Deal.Use.POOL)
    calls = [
        partial(start_practice, make_player(), Level.CLASSIC, Difficulty.MEDIUM) for _ in range(6)
    ]
    assert len({game.deal_id for game in at_once(*calls)}) == 6


@pytest.mark.parametrize("first", ["move", "sign-in"])
def test_a_move_during_sign_in_is_carried_over_or_refused_by_who_locked_first(game, first):
    account = make_player("tester")
    move = sending(game, game.deal.solution[0])
    sign_in = partial(carry_over, game.player_id, account.user_id)

    if first == "move":
        moved, carried = one_behind_the_other(move, sign_in)
    else:
        carried, moved = one_behind_the_other(sign_in, move)

    assert carried == []
    assert isinstance(moved, Game if first == "move" else NotFound)
    owners = list(Entry.results.filter(game=game).values_list("user", flat=True))
    assert owners == ([account.user_id] if first == "move" else [])
