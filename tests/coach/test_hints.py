from datetime import timedelta

import pytest

from common.refusals import Illegal, NotFound
from game.coach import tasks
from game.coach.hints import ask_hint
from game.coach.models import Hint, StoredVerdict
from game.coach.waiting import PATIENCE, SolverAway
from game.deals.models import Deal
from game.play.actions import Stale
from game.play.games import get_game, practise_deal
from game.rules import DAILY_LEVELS, RESTART, UNDO, Command, Level
from game.solver.search import solve
from tests.helpers import (
    answer_waiting,
    make_deal,
    make_player,
    play_until_stuck,
    run,
)

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def ask(game, **options):
    return ask_hint(get_game(game.player, game.id), game.version, **options)


def hint_for(game):
    if hint := ask(game):
        return hint
    answer_waiting()
    return ask(game)


def is_assisted(game):
    return get_game(game.player, game.id).assisted


def at_forty_piles(deal):
    return run(practise_deal(make_player(), deal), *deal.solution[:12])


@pytest.fixture
def game(clock):
    return at_forty_piles(make_deal(seed=1, use=Deal.Use.PRACTICE))


@pytest.mark.parametrize("level", [*DAILY_LEVELS, Level.SPRINT])
def test_following_hints_wins(level):
    game = practise_deal(make_player(), make_deal(level, seed=2, use=Deal.Use.PRACTICE))
    while game.status == "playing":
        hint = hint_for(game)
        assert (hint.verdict, hint.piles, hint.proved) == ("reachable", level.goal, True)
        game = run(game, hint.move)
    assert game.status == "won"
    with pytest.raises(Illegal, match="won"):
        ask(game)


def test_a_lost_position_gets_the_fewest_piles_and_the_way_back(game):
    stuck = play_until_stuck(game)
    assert (hint_for(stuck).move, hint_for(stuck).piles) == ("", len(stuck.row))

    game = run(stuck, UNDO, UNDO)
    hint = hint_for(game)
    assert (hint.verdict, hint.proved) == ("unreachable", True)
    rows = game.deal.row.positions(game.state.moves)
    assert [solve(row, 1).verdict for row in rows[hint.rewind_to : hint.rewind_to + 2]] == [
        "reachable",
        "unreachable",
    ]
    while game.status == "playing":
        game = run(game, hint_for(game).move)
    assert len(game.row) == hint.piles
    assert hint_for(run(game, Command.jump(hint.rewind_to))).verdict == "reachable"


def test_a_hint_is_help_once_it_is_delivered_and_nothing_clears_that(game):
    assert ask(game) is None
    answer_waiting()
    assert not is_assisted(game)
    ask(game)
    game = run(game, RESTART, *game.deal.solution)
    assert (game.assisted, game.best_piles, game.unaided_piles) == (True, 1, 40)


def test_an_answer_for_a_position_that_was_left_is_dropped(game):
    ask(game)
    run(game, UNDO)
    answer_waiting()
    with pytest.raises(Stale):
        ask(game)
    assert not Hint.objects.exists()
    assert not is_assisted(game)


def test_with_no_worker_the_player_is_told_and_not_marked(game, clock):
    assert ask(game) is None
    clock.shift(PATIENCE + timedelta(seconds=1))
    with pytest.raises(SolverAway):
        ask(game)
    assert not is_assisted(game)
    assert hint_for(game).move


def test_asking_again_is_not_counted(game):
    charges = []
    for _ in range(3):
        ask(game, charge=lambda: charges.append(1))
    assert charges == [1]


def test_a_stored_verdict_needs_no_worker(game):
    first = hint_for(game)
    assert ask(at_forty_piles(game.deal)).move == first.move


def test_a_stranger_gets_no_hint(game):
    with pytest.raises(NotFound):
        ask_hint(get_game(make_player(), game.id), game.version)


def test_beat_resends_only_what_still_waits(game, django_capture_on_commit_callbacks):
    ask(game)
    with django_capture_on_commit_callbacks() as messages:
        tasks.resend_waiting()
        answer_waiting()
        tasks.resend_waiting()
    assert len(messages) == 1


def test_old_verdicts_are_deleted(clock):
    for row in ("AS", "KS"):
        StoredVerdict.objects.create(row=row, goal=1, verdict="reachable", piles=1)
        clock.shift(timedelta(days=20))
    tasks.delete_old_verdicts()
    assert StoredVerdict.objects.get().row == "KS"
