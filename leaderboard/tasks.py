from celery import shared_task

from common.waking import run_in_slices
from leaderboard import upkeep
from leaderboard.seasons.reminders.push import send_next_reminder


@shared_task
def recount_changed_results() -> None:
    upkeep.recount_changed_results()
    upkeep.refresh_board_counts()


@shared_task
def recount_recent_days() -> None:
    upkeep.recount_recent_days()


@shared_task
def send_reminders() -> None:
    run_in_slices(send_next_reminder, "leaderboard.tasks.send_reminders")
