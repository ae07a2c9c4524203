"""The solver is imported inside a task, so that loading this module never loads numba."""

from celery import shared_task

from game.curation import alerts, health, importing
from game.deals.turns import take_a_turn


@shared_task
def make_candidates() -> None:
    from game.curation import generating

    take_a_turn(generating.make_next_candidate, "game.curation.tasks.make_candidates")


@shared_task
def schedule_uploads() -> None:
    take_a_turn(importing.schedule_next_upload, "game.curation.tasks.schedule_uploads")


@shared_task
def batch_heartbeat() -> None:
    health.record_heartbeat("batch")


@shared_task
def hints_heartbeat() -> None:
    health.record_heartbeat("hints")


@shared_task
def warn_of_shortage() -> None:
    alerts.warn_of_shortage()
