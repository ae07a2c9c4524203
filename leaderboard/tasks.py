from celery import shared_task

from leaderboard import upkeep


@shared_task
def keep_up() -> None:
    upkeep.keep_up()
    upkeep.keep_counts()


@shared_task
def go_over_recent_days() -> None:
    upkeep.go_over_recent_days()
