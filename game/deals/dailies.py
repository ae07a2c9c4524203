from datetime import date

from game.deals.days import today
from game.deals.models import Daily
from game.rules import Level

DAYS_AHEAD = 30


def find_daily(day: date, level: Level) -> Daily | None:
    """The only way from a date to a daily for players: it never gives a future one."""
    if day > today():
        return None
    return Daily.objects.select_related("deal").filter(date=day, level=level).first()


def today_is_ready() -> bool:
    return Daily.objects.filter(date=today()).count() == len(Level)
