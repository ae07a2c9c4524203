from typing import Any

from celery import current_app
from django.db import transaction


def wake(task: str, *args: Any) -> None:
    """Tell a worker about work that is already a row, once that row is committed.

    A message that is lost costs only time, because beat resends what is still waiting. Tasks go
    by name, so the services that they call need not import them.
    """

    def publish() -> None:
        current_app.send_task(task, args)

    transaction.on_commit(publish, robust=True)
