"""What the admin's first page says about the site, and the records behind it."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count, takewhile
from typing import Any, Literal

from celery import Task
from django.db.models import Count, F, QuerySet
from django.utils import timezone

from accordion_site.owner.models import Failure, Heartbeat
from accordion_site.stack import disk
from accordion_site.stack.cache import redis_answers
from game.deals.days import today
from game.deals.models import Daily, Deal
from game.rules import DAILY_LEVELS, Level
from game.solver.bands import Difficulty

State = Literal["running", "failing", "unknown"]

ENOUGH_DAYS = 7
QUEUES = {
    "batch": "Deals and puzzles",
    "prompt": "Races, seasons and mail",
    "hints": "Hints and reviews",
}
SCHEDULER = "scheduler"
# Several missed pings, so that a restart is no alarm.
SILENCE = timedelta(minutes=3)
# Shorter, so that the scheduler is blamed before the workers that it no longer calls.
SCHEDULER_SILENCE = timedelta(minutes=2)
FAILURES_SHOWN_FOR = timedelta(days=7)


@dataclass(frozen=True)
class Part:
    name: str
    state: State
    advice: str
    """What follows while it is failing, and what to do."""
    answered_at: datetime | None = None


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


def parts() -> dict[str, Part]:
    """A worker answers when the scheduler calls it through Redis, so those two are judged first."""
    heard = dict(Heartbeat.objects.values_list("queue", "at"))

    def is_recent(name: str, silence: timedelta) -> bool:
        return name in heard and timezone.now() - heard[name] < silence

    is_scheduling, has_redis = is_recent(SCHEDULER, SCHEDULER_SILENCE), redis_answers()
    found = {
        SCHEDULER: Part(
            "Scheduler",
            "running" if is_scheduling else "failing",
            "No new dailies are made, and seasons stand still. " + _restart("beat"),
            heard.get(SCHEDULER),
        ),
        "redis": Part(
            "Redis",
            "running" if has_redis else "failing",
            "No worker can be reached, so hints and mail wait. Restart the site,"
            " or the Redis server that REDIS_URL names.",
        ),
        "disk": Part(
            "Room on the disk",
            "running" if disk.has_room() else "failing",
            "The database’s disk is full, or nearly, and then no move can be saved."
            " Make room on it.",
        ),
    }
    for queue, name in QUEUES.items():
        silent: State = "failing" if is_scheduling and has_redis else "unknown"
        state = "running" if is_recent(queue, SILENCE) else silent
        command = "worker hints" if queue == "hints" else "worker batch"
        found[queue] = Part(name, state, _restart(command), heard.get(queue))
    return found


def _restart(command: str) -> str:
    return f"Restart the site, or only “accordion {command}” if it runs by itself."


def recent_failures() -> QuerySet[Failure]:
    since = timezone.now() - FAILURES_SHOWN_FOR
    return Failure.objects.filter(last_at__gte=since).order_by("-last_at")


def record_heartbeat(queue: str) -> None:
    Heartbeat.objects.update_or_create(queue=queue, defaults={"at": timezone.now()})


def record_failure(sender: "Task[..., Any]", exception: BaseException, **kwargs: Any) -> None:
    """Keep names only: a message or an argument may hold a password, an address or cards."""
    failure, _created = Failure.objects.get_or_create(
        task=sender.name, error=type(exception).__name__
    )
    Failure.objects.filter(pk=failure.pk).update(count=F("count") + 1, last_at=timezone.now())
