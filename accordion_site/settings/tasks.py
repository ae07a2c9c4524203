"""Celery: queues and the schedule.

Pending work is a row in Postgres, and a message only wakes a worker. So no message is kept,
retried or waited for: the schedule finds whatever a lost one left undone.
"""

from datetime import timedelta
from typing import Any

from celery.schedules import crontab

# `batch` is for whatever is slow or can wait, such as making deals. `prompt` is for short jobs
# that someone is waiting for, and never loads the solver.
CELERY_TASK_DEFAULT_QUEUE = "batch"
CELERY_TASK_ROUTES = {
    "game.coach.tasks.answer_hint": {"queue": "hints"},
    "game.coach.tasks.answer_review": {"queue": "hints"},
    "game.coach.tasks.resend_waiting": {"queue": "hints"},
    "game.curation.tasks.search_hand_made": {"queue": "hints"},
    "common.tasks.send_outbox": {"queue": "prompt"},
    "game.curation.tasks.schedule_uploads": {"queue": "prompt"},
    "game.races.tasks.settle_races": {"queue": "prompt"},
    "game.races.tasks.run_events": {"queue": "prompt"},
    "leaderboard.tasks.recount_changed_results": {"queue": "prompt"},
}
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1

# A request that publishes while Redis is away fails at once; a worker waits for ever.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "max_retries": 0,
    "socket_connect_timeout": 0.25,
    "socket_timeout": 5,
}
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = False

# The function that delivers each kind of message in the outbox.
OUTBOX_CHANNELS = {
    "mail": "accounts.mail.deliver",
    "push": "game.push.messages.deliver",
    "chat": "leaderboard.chat.webhooks.deliver",
}


def _job(task: str, schedule: timedelta | crontab) -> dict[str, Any]:
    """A message expires when the next is due, so that a worker that was away does a job once."""
    period = schedule if isinstance(schedule, timedelta) else timedelta(days=1)
    route = CELERY_TASK_ROUTES.get(task, {"queue": CELERY_TASK_DEFAULT_QUEUE})
    options = {**route, "expires": period.total_seconds()}
    return {"task": task, "schedule": schedule, "options": options}


_MINUTE = timedelta(minutes=1)
_DAILY = crontab(hour=3, minute=30)

_JOBS: dict[str, timedelta | crontab] = {
    "game.deals.tasks.fill_dailies": _MINUTE,
    "game.puzzles.tasks.fill_puzzles": _MINUTE,
    "game.featured.tasks.fill_featured": _MINUTE,
    "game.races.tasks.stock_deals": _MINUTE,
    "game.puzzles.tasks.prepare_mistakes": _MINUTE,
    "game.deals.tasks.fill_pool": _MINUTE,
    "game.deals.tasks.solve_waiting": _MINUTE,
    "game.coach.tasks.resend_waiting": timedelta(seconds=10),
    "common.tasks.send_outbox": timedelta(seconds=15),
    "leaderboard.tasks.recount_changed_results": timedelta(seconds=5),
    "game.races.tasks.settle_races": timedelta(seconds=5),
    "game.races.tasks.run_events": timedelta(seconds=5),
    "game.races.tasks.clear_abandoned": timedelta(minutes=10),
    "game.curation.tasks.make_candidates": _MINUTE,
    "game.curation.tasks.search_hand_made": _MINUTE,
    "game.curation.tasks.forget_old_rows": _DAILY,
    "game.curation.tasks.schedule_uploads": timedelta(seconds=5),
    "accordion_site.owner.tasks.take_census": timedelta(minutes=15),
    "leaderboard.tasks.send_reminders": _MINUTE,
    "leaderboard.tasks.close_group_tables": _MINUTE,
    "leaderboard.tasks.recount_recent_days": _DAILY,
    "game.play.tasks.delete_idle_guests": _DAILY,
    "game.coach.tasks.delete_old_verdicts": _DAILY,
    "accordion_site.stack.tasks.clean_up": _DAILY,
    "common.tasks.delete_expired": _DAILY,
}

# A worker also does its jobs when it starts, in that order, so beat needs no file of past runs.
CELERY_BEAT_SCHEDULER = "accordion_site.owner.scheduler:Scheduler"
CELERY_BEAT_SCHEDULE = {task: _job(task, schedule) for task, schedule in _JOBS.items()}
