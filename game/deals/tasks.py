"""Imports stand inside the tasks, so that loading this module never loads numba."""

from celery import shared_task


@shared_task
def fill_dailies() -> None:
    from game.deals import stocking

    stocking.fill_dailies()


@shared_task
def fill_pool() -> None:
    from game.deals import stocking

    stocking.fill_pool()


@shared_task
def solve_waiting() -> None:
    from game.deals import stocking

    while stocking.solve_next_waiting():
        pass
