from datetime import date

from django.db import connection
from django.utils.translation import gettext as _

from common.locks import waiting_at_most
from common.lookups import Lookup
from common.refusals import NotFound
from game.deals.days import today
from game.deals.models import Daily, Deal, PendingTitle
from game.rules import DAILY_LEVELS, Level

DAYS_AHEAD = 30
LOCK_TIMEOUT = "3s"
_BUSY = "The schedule is busy with another change, so yours was not made. Try again in a moment."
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
    with waiting_at_most(LOCK_TIMEOUT, _BUSY), connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_SCHEDULE_LOCK])


def add_daily(day: date, deal: Deal, *, curated: bool = False) -> Daily:
    """Give an empty day its deal, under any words that were kept for it. Lock the schedule."""
    pending = PendingTitle.objects.filter(date=day, level=deal.level)
    title, note = pending.values_list("title", "note").first() or ("", "")
    pending.delete()
    return Daily.objects.create(
        date=day, level=deal.level, deal=deal, curated=curated, title=title, note=note
    )


def remove_daily(daily: Daily) -> None:
    """Take the deal off its day, which keeps its title and note. Lock the schedule."""
    set_pending_title(daily.date, daily.level, daily.title, daily.note)
    Daily.objects.filter(pk=daily.pk).delete()


def set_pending_title(day: date, level: str, title: str, note: str) -> None:
    """Set the words of a day that has no daily."""
    PendingTitle.objects.filter(date=day, level=level).delete()
    if title or note:
        PendingTitle.objects.create(date=day, level=level, title=title, note=note)
