from datetime import date

from django.db import connection

from game.deals.days import today
from game.deals.models import Daily
from game.lookups import Lookup
from game.rules import Level

DAYS_AHEAD = 30
_SCHEDULE_LOCK = int.from_bytes(b"dailies")
_daily = Lookup(Daily, ["date", "level"], ["deal"])


def find_daily(day: date, level: Level) -> Daily | None:
    """The only way from a date to a daily for players: it never gives a future one."""
    if day > today():
        return None
    return _daily(day, level)


def today_is_ready() -> bool:
    return Daily.objects.filter(date=today()).count() == len(Level)


def lock_schedule() -> None:
    """Make schedulers and curators take turns until this transaction ends. Players never wait.

    Row locks would not do, because a day with no daily has no row to lock.
    """
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_SCHEDULE_LOCK])
