from datetime import date

from django.db import connection
from django.utils.translation import gettext as _

from game.common.lookups import Lookup, require_transaction
from game.common.refusals import NotFound
from game.deals.days import today
from game.deals.models import Daily
from game.rules import DAILY_LEVELS, Level

DAYS_AHEAD = 30
_SCHEDULE_LOCK = int.from_bytes(b"dailies")
_daily = Lookup(Daily, ["date", "level"], ["deal"])


def find_daily(day: date, level: Level) -> Daily | None:
    """The only way from a date to a daily for players: it never gives a future one."""
    if day > today():
        return None
    return _daily(day, level)


def get_daily(day: date, level: Level) -> Daily:
    if daily := find_daily(day, level):
        return daily
    raise NotFound(_("There is no daily for that day."))


def today_is_ready() -> bool:
    return Daily.objects.filter(date=today()).count() == len(DAILY_LEVELS)


def lock_schedule() -> None:
    """Make schedulers and curators take turns until this transaction ends. Players never wait.

    Row locks would not do, because a day with no daily has no row to lock.
    """
    require_transaction()
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_SCHEDULE_LOCK])
