import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Full, Queue
from typing import Any

from celery import current_app
from django.db import transaction
from kombu.exceptions import OperationalError

logger = logging.getLogger(__name__)

SLICE_SECONDS = 5.0


class Courier:
    """Sends messages to the workers: at once or, after `start`, from a thread of its own."""

    def __init__(self) -> None:
        self._outbox: Queue[tuple[str, tuple[Any, ...]]] | None = None

    def start(self) -> None:
        """For a web process, whose threads must not wait for Redis."""
        self._outbox = Queue(maxsize=100)
        threading.Thread(target=self._deliver, name="courier", daemon=True).start()

    def send(self, task: str, args: tuple[Any, ...]) -> None:
        if self._outbox is None:
            # A command may run while the site is stopped. A worker catches up when it starts.
            with suppress(OperationalError):
                current_app.send_task(task, args)
        else:
            with suppress(Full):
                self._outbox.put_nowait((task, args))

    def _deliver(self) -> None:
        while self._outbox is not None:
            task, args = self._outbox.get()
            try:
                current_app.send_task(task, args)
            except Exception as error:
                logger.warning("No worker was woken for %s: %s", task, error)


courier = Courier()


def wake(task: str, *args: Any) -> None:
    """Tell a worker about work that is already a row, once that row is committed.

    A message that is lost costs only time, because beat resends what is still waiting. Tasks go
    by name, so the services that they call need not import them.
    """

    def publish() -> None:
        courier.send(task, args)

    transaction.on_commit(publish, robust=True)


def run_in_slices(step: Callable[[], bool], task: str) -> None:
    """Repeat `step` while it finds work, and after a while go to the back of the queue.

    A curator's 2,000 deals then never keep a missing daily waiting.
    """
    deadline = time.monotonic() + SLICE_SECONDS
    while step():
        if time.monotonic() >= deadline:
            wake(task)
            return
