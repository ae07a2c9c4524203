"""What the admin's first page says about the site, and the records behind it."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count, takewhile
from typing import Any

from celery import Task
from django.db.models import Count, F, QuerySet
from django.utils import timezone

from accordion_site.owner.models import Failure, Heartbeat
from game.deals.days import today
from game.deals.models import Daily, Deal
from game.rules import DAILY_LEVELS, Level
from game.solver.bands import Difficulty

ENOUGH_DAYS = 7
QUEUES = {"batch": "Deals and mail", "hints": "Hints and reviews"}
# Several missed heartbeats, so that one long task is no alarm.
SILENCE = timedelta(minutes=3)
FAILURES_SHOWN_FOR = timedelta(days=7)


@dataclass(frozen=True)
class Worker:
    job: str
    answered_at: datetime | None

    @property
    def is_answering(self) -> bool:
        return self.answered_at is not None and timezone.now() - self.answered_at < SILENCE


@dataclass(frozen=True)
class Supply:
    level: Level
    days_ahead: int
    pool: list[int]
    """Unserved practice deals of each difficulty."""

    @property
    def is_short(self) -> bool:
        return self.days_ahead < ENOUGH_DAYS


def days_ahead(level: Level) -> int:
    """How many days after today are ready, up to the first gap."""
    first = today()
    ready = set(Daily.objects.filter(level=level, date__gte=first).values_list("date", flat=True))
    unbroken = takewhile(lambda offset: first + timedelta(days=offset) in ready, count())
    return max(unbroken, default=0)


def supplies() -> list[Supply]:
    stock = Deal.objects.filter(use=Deal.Use.POOL).values_list("level", "difficulty")
    sizes = {(level, band): size for level, band, size in stock.annotate(Count("pk"))}
    return [
        Supply(level, days_ahead(level), [sizes.get((level, band), 0) for band in Difficulty])
        for level in DAILY_LEVELS
    ]


def worker(queue: str) -> Worker:
    heartbeat = Heartbeat.objects.filter(queue=queue).first()
    return Worker(QUEUES[queue], heartbeat.at if heartbeat else None)


def recent_failures() -> QuerySet[Failure]:
    since = timezone.now() - FAILURES_SHOWN_FOR
    return Failure.objects.filter(last_at__gte=since).order_by("-last_at")


def record_heartbeat(queue: str) -> None:
    Heartbeat.objects.update_or_create(queue=queue, defaults={"at": timezone.now()})


def record_failure(sender: "Task[..., Any]", exception: BaseException, **_: Any) -> None:
    """Keep names only: a message or an argument may hold a password, an address or cards."""
    failure, _created = Failure.objects.get_or_create(
        task=sender.name, error=type(exception).__name__
    )
    Failure.objects.filter(pk=failure.pk).update(count=F("count") + 1, last_at=timezone.now())
