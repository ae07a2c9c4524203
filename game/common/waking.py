import time
from collections.abc import Callable
from typing import Any

from celery import current_app
from django.db import transaction

TURN_SECONDS = 5.0


def wake(task: str, *args: Any) -> None:
    """Tell a worker about work that is already a row, once that row is committed.

    A message that is lost costs only time, because beat resends what is still waiting. Tasks go
    by name, so the services that they call need not import them.
    """

    def publish() -> None:
        current_app.send_task(task, args)

    transaction.on_commit(publish, robust=True)


def take_a_turn(step: Callable[[], bool], task: str) -> None:
    """Repeat `step` while it finds work, and after a while go to the back of the queue.

    A curator's 2,000 deals then never keep a missing daily, or a player's mail, waiting.
    """
    deadline = time.monotonic() + TURN_SECONDS
    while step():
        if time.monotonic() >= deadline:
            wake(task)
            return
