"""Celery's scheduler, which also keeps watch: no worker can be relied on to report its own end."""

import logging
import time
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from celery import Celery, beat
from django.db import connection

from accordion_site.owner import health, tasks
from accordion_site.stack import queues

logger = logging.getLogger(__name__)

WATCH_SECONDS = 30


class Scheduler(beat.Scheduler):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A thread of its own, so that a slow mail server delays no job.
        self._watcher = ThreadPoolExecutor(1)
        self._watch: Future[None] | None = None
        self._next_watch = 0.0

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= self._next_watch and (not self._watch or self._watch.done()):
            self._next_watch = time.monotonic() + WATCH_SECONDS
            self._watch = self._watcher.submit(_watch_and_log, self.app)
        return super().tick(*args, **kwargs)


def keep_watch(app: Celery) -> None:
    health.record_heartbeat(health.SCHEDULER)
    # Here and now, as a task only so that a failure is shown like any other.
    tasks.warn_of_shortage.apply()
    answering = queues.answering(app)
    for queue in health.QUEUES:
        if queue in answering:
            health.record_heartbeat(queue)
        if queues.length(app, queue) > queues.LONGEST:
            queues.start_afresh(app, queue)


def _watch_and_log(app: Celery) -> None:
    try:
        keep_watch(app)
    except Exception:
        logger.exception("The scheduler could not finish its checks")
    finally:
        connection.close()
