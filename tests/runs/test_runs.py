import json
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from accordion_site.privacy.data import delete_account, export
from common.refusals import Illegal, NotFound, Unavailable
from game.history.bests import played_games
from game.play.actions import play_command
from game.play.carry_over import carry_over
from game.play.kinds import TimeUp
from game.puzzles.bands import BANDS
from game.puzzles.models import Puzzle
from game.puzzles.stock import unrated_rows
from game.ratings.models import RatingChange
from game.rules import RESTART, UNDO, Command
from game.runs import runs
from game.runs.ladder import DURATION, SKIP_COSTS
from game.runs.models import Run, RunRow
from game.runs.simulated import Runner, simulate_run
from tests.helpers import at_once, make_player
from tests.helpers import run as play
from tests.puzzles.builders import fail, solve
from tests.runs.builders import fold, in_play, run_out, stock_rows

pytestmark = pytest.mark.django_db


@pytest.fixture
def run():
    stock_rows()
    return runs.start_run(make_player("ann"))


def skip(run, game=None):
    return runs.skip_row(run.player, run.id, game and game.id)


def test_two_players_climb_the_same_ladder_on_rows_of_their_own(run):
    other = runs.start_run(make_player())
    ladders = [
        [row.game.deal for row in fold(each, 5).rows.order_by("rung")] for each in (run, other)
    ]
    assert len({deal.cards for ladder in ladders for deal in ladder}) == 14
    for ladder in ladders:
        assert [deal.puzzle.band for deal in ladder] == [0, 0, 1, 1, 2, 2, 3]
        assert [deal.size for deal in ladder] == [5, 5, 5, 5, 6, 6, 7]
    assert (run.score, run.ends_at - run.started_at) == (5, DURATION)
    assert not RatingChange.objects.exists()
    assert not played_games(run.player)


def test_an_empty_band_gives_a_harder_row_and_never_an_easier(run):
    Puzzle.objects.filter(band=1).update(state=Puzzle.State.PUBLIC)
    assert in_play(fold(run, 2)).deal.puzzle.band == 2
    Puzzle.objects.filter(band__gt=0, state="stocked").update(state=Puzzle.State.PUBLIC)
    with pytest.raises(Unavailable):
        skip(run)
    assert Run.objects.values_list("rung", "ends_at").get() == (2, run.ends_at)


def test_getting_stuck_undo_and_restart_cost_nothing(run):
    ends_at, game = run.ends_at, fail(in_play(run))
    solve(play(play(game, UNDO, *game.moves_made[-1:]), RESTART))
    run.refresh_from_db()
    assert (run.score, run.rung, run.ends_at) == (1, 1, ends_at)


def test_a_skip_costs_ten_seconds_once_and_its_row_can_no_longer_be_won(run):
    first = in_play(run)
    skip(run, first)
    skipped = skip(run, first)
    assert (skipped.score, skipped.rung, run.ends_at - skipped.ends_at) == (0, 1, SKIP_COSTS)
    with pytest.raises(Illegal, match="Another row"):
        solve(first)


def test_a_skip_in_the_last_seconds_ends_the_run_on_that_row(run):
    Run.objects.update(ends_at=timezone.now() + timedelta(seconds=5))
    ended = skip(run)
    assert (ended.is_over, ended.rung) == (True, 0)
    with pytest.raises(TimeUp):
        skip(run)


def test_the_row_that_is_held_cannot_be_played_early(run):
    with pytest.raises(Illegal, match="Another row"):
        solve(runs.game_on(run, 1))


def test_a_win_after_the_end_does_not_count(run):
    game = in_play(run)
    play(game, *game.deal.solution[:-1])
    with pytest.raises(TimeUp):
        play(in_play(run_out(run)), game.deal.solution[-1])
    assert Run.objects.get().score == 0


def test_an_unfinished_run_is_resumed_and_a_finished_one_is_not(run):
    assert runs.start_run(run.player) == run
    assert runs.start_run(run_out(run).player) != run


@pytest.mark.django_db(transaction=True)
def test_a_win_sent_twice_beside_a_skip_climbs_one_rung():
    stock_rows()
    run = runs.start_run(make_player("ann"))
    *opening, last = in_play(run).deal.solution
    game = play(in_play(run), *opening)
    wins = [lambda: play_command(run.player, game.id, game.version, Command.move(last))] * 2
    at_once(*wins, lambda: skip(run, game))
    run.refresh_from_db()
    skips = (run.started_at + DURATION - run.ends_at) / SKIP_COSTS
    assert (run.rung, run.score + skips, run.rows.count()) == (1, 1, 3)


def test_a_missed_row_can_be_tried_again_only_after_the_run(run):
    won, skipped = in_play(run), in_play(fold(run))
    skip(run)
    last, held = in_play(run), runs.game_on(run, 3)
    with pytest.raises(NotFound):
        runs.try_again(run.player, run.id, skipped.id)
    assert not unrated_rows()
    assert list(runs.missed_games(run_out(run))) == [skipped, last]
    for game in (won, held):
        with pytest.raises(NotFound):
            runs.try_again(run.player, run.id, game.id)
    again = solve(runs.try_again(run.player, run.id, skipped.id))
    assert (again.deal, again.kind, Run.objects.get().score) == (skipped.deal, "puzzle", 1)
    assert not RatingChange.objects.exists()


def test_a_guests_run_goes_on_in_their_account():
    stock_rows()
    run, account = fold(runs.start_run(make_player())), make_player("ann")
    carry_over(run.player_id, account.user_id)
    assert fold(runs.start_run(account)).score == 2


def test_runs_are_downloaded_and_deleted_with_the_account(run):
    player = fold(run).player
    [kept] = json.loads("".join(export(player.user, player)))["runs"]
    assert (kept["id"], kept["score"]) == (str(run.id), 1)
    delete_account(player.user)
    assert not Run.objects.exists()
    assert not RunRow.objects.exists()


def test_a_simulated_run_is_scored_by_its_games():
    stock_rows(of_each=2, bands=len(BANDS))
    run = simulate_run(make_player(), Runner(2, 3), timezone.now() - DURATION, Random(1))
    assert run.is_over
    assert 3 < run.score == run.rows.filter(game__status="won").count()
