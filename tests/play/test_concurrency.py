"""Real threads on real connections."""

import threading
from functools import partial

import pytest

from game.common.refusals import NotFound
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


def test_twenty_copies_of_one_move_all_succeed_and_apply_once(game):
    replies = at_once(*[sending(game, game.deal.solution[0])] * 20)
    assert [(reply.version, reply.result) for reply in replies] == [(1, (51, 0, 0))] * 20
    assert game.log.count() == 1


def test_of_twenty_different_moves_one_applies_and_the_rest_are_stale(game):
    moves = game.row.legal_moves()[:20]
    replies = at_once(*(sending(game, move) for move in moves))
    assert sum(isinstance(reply, Stale) for reply in replies) == 19
    (winner,) = (m for m, reply in zip(moves, replies, strict=True) if isinstance(reply, Game))
    assert [action.move for action in game.log.all()] == [str(winner)]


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
    assert len({game.id for game in at_once(*[partial(open_contest, player, daily)] * 8)}) == 1


def test_players_at_once_get_different_deals_from_the_pool():
    for _ in range(6):
        make_deal(use=Deal.Use.POOL)
    calls = [
        partial(start_practice, make_player(), Level.CLASSIC, Difficulty.MEDIUM) for _ in range(6)
    ]
    assert len({game.deal_id for game in at_once(*calls)}) == 6


def test_a_move_during_sign_in_is_carried_over_or_refused():
    daily = make_daily()
    for number in range(8):
        game, account = open_contest(make_player(), daily), make_player(f"player{'x' * number}")
        moved, carried = at_once(
            sending(game, daily.deal.solution[0]),
            partial(carry_over, game.player_id, account.user_id),
        )
        assert carried == []
        assert isinstance(moved, Game | NotFound)
        owners = list(Entry.results.filter(game=game).values_list("user", flat=True))
        assert owners == [account.user_id] * isinstance(moved, Game)
