"""The one day rule, shared by dailies, boards, streaks, the calendar and the countdown.

A day begins at midnight in `TIME_ZONE`. A day that began under another zone keeps the hours stored
with its dailies, which each process reads once (`retiming.py`), so nothing here needs a query.
"""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from django.utils import timezone

# Longer than a day, so that no time zone loses a daily between a morning and the next evening.
OPEN_FOR = timedelta(hours=36)
_DAY = timedelta(days=1)


class Hours(NamedTuple):
    opens_at: datetime
    closes_at: datetime


@dataclass(frozen=True)
class _Begun:
    """The days that had begun when this process started."""

    hours: dict[date, Hours] = field(default_factory=dict)
    latest: date | None = None
    cut_short: frozenset[date] = frozenset()


_begun = _Begun()


def remember_begun_days(hours: dict[date, Hours]) -> None:
    global _begun

    def was_cut_short(day: date) -> bool:
        usual, next_usual = usual_hours(day), usual_hours(day + _DAY)
        length = hours.get(day + _DAY, next_usual).opens_at - hours[day].opens_at
        return length < min(_DAY, next_usual.opens_at - usual.opens_at)

    _begun = _Begun(hours, max(hours, default=None), frozenset(filter(was_cut_short, hours)))


def usual_hours(day: date) -> Hours:
    # In UTC, or the 36 hours would be added on the wall clock.
    midnight = datetime.combine(day, time.min, timezone.get_default_timezone()).astimezone(UTC)
    return Hours(midnight, midnight + OPEN_FOR)


def today() -> date:
    return day_at(timezone.now())


def day_at(moment: datetime) -> date:
    """The site's day at that moment. After a move westwards it waits for the date to catch up."""
    day, latest = moment.astimezone(timezone.get_default_timezone()).date(), _begun.latest
    return latest if latest and day < latest and opens_at(latest) <= moment else day


def opens_at(day: date) -> datetime:
    return (_begun.hours.get(day) or usual_hours(day)).opens_at


def closes_at(day: date) -> datetime:
    return (_begun.hours.get(day) or usual_hours(day)).closes_at


def last_closed_day() -> date:
    now = timezone.now()
    day = day_at(now) - _DAY
    while closes_at(day) > now:
        day -= _DAY
    return day


def next_daily_at() -> datetime:
    return opens_at(today() + _DAY)


def days_cut_short() -> frozenset[date]:
    """The days whose successor came early, because the site moved eastwards."""
    return _begun.cut_short
