"""The solver is imported inside a task, so that loading this module never loads numba."""

from celery import shared_task

from game.common.waking import take_a_turn
from game.curation import importing


@shared_task
def make_candidates() -> None:
    from game.curation import generating

    take_a_turn(generating.make_next_candidate, "game.curation.tasks.make_candidates")


@shared_task
def schedule_uploads() -> None:
    take_a_turn(importing.schedule_next_upload, "game.curation.tasks.schedule_uploads")
