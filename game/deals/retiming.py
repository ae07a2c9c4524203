"""Bringing the dailies' stored hours into line with `TIME_ZONE`, after it has changed."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.db import Error, transaction
from django.db.models import Max, Min
from django.utils import timezone

from common.refusals import Unavailable
from game.deals import days
from game.deals.dailies import lock_schedule
from game.deals.days import OPEN_FOR, Hours
from game.deals.models import Contest, Daily

_is_adopted = False


def adopt_time_zone(**kwargs: Any) -> None:
    """Re-time the dailies, and tell the day rule which have begun. It acts once in a process.

    Call it before each request or task too, in case Postgres was away when the process started.
    """
    global _is_adopted
    if not _is_adopted:
        with suppress(Error, Unavailable):
            retime_dailies()
            begun = Daily.objects.filter(opens_at__lte=timezone.now()).values_list("date")
            hours = begun.annotate(Min("opens_at"), Max("closes_at"))
            days.remember_begun_days({day: Hours(opens, closes) for day, opens, closes in hours})
            _is_adopted = True


def retime_dailies() -> None:
    if any(_changes()):
        with transaction.atomic():
            lock_schedule()
            for daily, hours in _changes():
                Contest.objects.filter(pk=daily.pk).update(**hours._asdict())


def _changes() -> Iterator[tuple[Daily, Hours]]:
    now = timezone.now()
    dailies = list(Daily.objects.filter(closes_at__gt=now))
    latest = max((daily.date for daily in dailies if daily.opens_at <= now), default=None)
    for daily in dailies:
        stored, usual = Hours(daily.opens_at, daily.closes_at), days.usual_hours(daily.date)
        if stored.opens_at > now:
            # After a move eastwards its midnight may be past. It still gets its full time.
            hours = usual if usual.opens_at > now else Hours(now, now + OPEN_FOR)
        elif daily.date == latest:
            # After a move westwards, it would close before the next one opens.
            hours = Hours(stored.opens_at, max(stored.closes_at, usual.closes_at))
        else:
            continue
        if hours != stored:
            yield daily, hours
