import os
import warnings
from contextlib import closing, suppress
from typing import Any

from celery import Celery, signals
from celery.exceptions import SecurityWarning
from django.db import Error, connection

from accordion_site.stack import queues

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "accordion_site.settings")
# The start of a worker is no time for Django's checks, which load every view.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")
# `up` says in one line that it runs as root; each worker would say so in eight.
warnings.filterwarnings("ignore", category=SecurityWarning)

app = Celery("accordion")
# The current app belongs to one thread, and the web server has several.
app.set_default()
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


def _own_queues() -> set[str]:
    return set(app.amqp.queues.consume_from)


@signals.celeryd_after_setup.connect
def prepare_worker(**kwargs: Any) -> None:
    """Runs before the worker forks, so its children inherit the compiled solver and priority."""
    from game.deals.retiming import adopt_time_zone  # Here, because it needs the models.

    signals.task_prerun.connect(adopt_time_zone)
    if _own_queues() != {"prompt"}:
        from game.solver.search import warm  # Here, because a web process must never load numba.

        warm()
    if _own_queues() == {"batch"}:
        os.nice(10)


@signals.worker_ready.connect
def catch_up(**kwargs: Any) -> None:
    """Do each scheduled job now, so that neither downtime nor restarts can make it miss a turn."""
    for queue in _own_queues():
        queues.start_afresh(app, queue)


@signals.worker_ready.connect
def report_for_work(**kwargs: Any) -> None:
    """Or the health panel would call a new worker dead until the scheduler's next ping."""
    from accordion_site.owner.health import record_heartbeat  # Here, because it needs the models.

    with suppress(Error), closing(connection):
        for queue in _own_queues():
            record_heartbeat(queue)


@signals.setup_logging.connect
def keep_django_logging(**kwargs: Any) -> None:
    """Celery leaves logging alone when this signal has a receiver."""
