"""Imports stand inside the tasks, so that loading this module never loads numba."""

from celery import shared_task

from common.waking import run_in_slices
from game.deals.retiming import retime_dailies


@shared_task
def fill_dailies() -> None:
    from game.deals import stocking

    # A new site opens once it has today's dailies and one practice deal of each kind.
    stocking.fill_dailies(days_ahead=0)
    stocking.fill_pool(size=1)
    stocking.fill_dailies()
    # A worker that still had the old zone may have added a day since this one started.
    retime_dailies()


@shared_task
def fill_pool() -> None:
    from game.deals import stocking

    stocking.fill_pool()


@shared_task
def solve_waiting() -> None:
    from game.deals import stocking

    run_in_slices(
        lambda: stocking.solve_next_waiting() or stocking.rate_next_unrated(),
        "game.deals.tasks.solve_waiting",
    )
