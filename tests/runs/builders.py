"""Runs, without the workers."""

from datetime import timedelta

from django.utils import timezone

from game.puzzles.bands import BANDS
from game.puzzles.stocking import add_rows, find_rows
from game.runs import runs
from game.runs.ladder import DURATION
from game.runs.models import Run
from tests.puzzles.builders import solve


def stock_rows(of_each=6, bands=4):
    for band in BANDS[:bands]:
        add_rows(find_rows(band, of_each))


def in_play(run):
    run.refresh_from_db()
    return runs.game_on(run, run.rung)


def fold(run, rows=1):
    for _ in range(rows):
        solve(in_play(run))
    run.refresh_from_db()
    return run


def run_out(run):
    Run.objects.filter(pk=run.pk).update(ends_at=timezone.now())
    run.refresh_from_db()
    return run


def scored(player, score, days_ago=0, **fields):
    """A finished Run with no rows, for the boards."""
    ended = timezone.now() - timedelta(days=days_ago)
    times = {"day": ended.date(), "started_at": ended - DURATION, "ends_at": ended}
    return Run.objects.create(player=player, score=score, **times, **fields)
