"""The solver is imported inside a task, so that loading this module never loads numba."""

from celery import shared_task

from common.waking import run_in_slices
from game.curation import importing


@shared_task
def make_candidates() -> None:
    from game.curation import generating

    run_in_slices(generating.make_next_candidate, "game.curation.tasks.make_candidates")


@shared_task
def schedule_uploads() -> None:
    run_in_slices(importing.schedule_next_upload, "game.curation.tasks.schedule_uploads")
