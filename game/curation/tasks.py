"""The solver is imported inside a task, so that loading this module never loads numba."""

from celery import shared_task

from common.waking import run_in_slices, wake
from game.curation import hand_made, importing


@shared_task
def make_candidates() -> None:
    from game.curation import generating

    run_in_slices(generating.make_next_candidate, "game.curation.tasks.make_candidates")


@shared_task
def schedule_uploads() -> None:
    run_in_slices(importing.schedule_next_upload, "game.curation.tasks.schedule_uploads")


@shared_task
def search_hand_made() -> None:
    """One row to a message, so that players' hints get their turn between a curator's many rows."""
    from game.curation import searching

    if searching.search_next_row():
        wake(hand_made.SEARCH_TASK)


@shared_task
def forget_old_rows() -> None:
    hand_made.forget_old_rows()
