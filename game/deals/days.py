"""The one day rule, shared by dailies, boards, streaks, the calendar and the countdown."""

from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

# Longer than a day, so that no time zone loses a daily between a morning and the next evening.
OPEN_FOR = timedelta(hours=36)


def today() -> date:
    return timezone.now().astimezone(UTC).date()


def opens_at(day: date) -> datetime:
    return datetime.combine(day, time.min, UTC)


def closes_at(day: date) -> datetime:
    return opens_at(day) + OPEN_FOR


def last_closed_day() -> date:
    return (timezone.now() - OPEN_FOR).astimezone(UTC).date()


def next_daily_at() -> datetime:
    return opens_at(today() + timedelta(days=1))
