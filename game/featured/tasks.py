"""The solver is imported inside the task, so that loading this module never loads numba."""

from celery import shared_task

from common.waking import run_in_slices
from game.featured.puzzles import FILL_TASK


@shared_task
def fill_featured() -> None:
    from game.featured.dealing import deal_next_day

    run_in_slices(deal_next_day, FILL_TASK)
