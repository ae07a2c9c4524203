from celery import shared_task

from common.waking import run_in_slices
from leaderboard import upkeep
from leaderboard.chat.announcing import queue_next_tables
from leaderboard.leagues.counting import close_weeks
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


@shared_task
def close_group_tables() -> None:
    close_weeks()
    run_in_slices(queue_next_tables, "leaderboard.tasks.close_group_tables")
