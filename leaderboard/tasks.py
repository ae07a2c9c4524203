from celery import shared_task

from leaderboard import upkeep


@shared_task
def recount_changed_results() -> None:
    upkeep.recount_changed_results()
    upkeep.refresh_board_counts()


@shared_task
def recount_recent_days() -> None:
    upkeep.recount_recent_days()
