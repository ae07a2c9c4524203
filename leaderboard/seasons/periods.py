"""Weeks and months, and the rules by which their days add up."""

import calendar
from dataclasses import dataclass
from datetime import date, timedelta

from accounts.models import Group
from game.deals.days import last_closed_day, today
from game.history.numbers import first_day
from leaderboard.seasons.models import Period

MISSED_DAY = 12
"""Each pile under this many earns a point, so a missed day is like a result of this many."""
ONE_DROPPED_IN = 7


@dataclass(frozen=True)
class Season:
    period: Period
    start: date
    first_day: date
    """The start or, if it is later, the first day of the site or of a group."""

    @property
    def last_day(self) -> date:
        if self.period == Period.WEEK:
            return self.start + timedelta(days=6)
        return self.start.replace(day=calendar.monthrange(self.start.year, self.start.month)[1])

    @property
    def is_open(self) -> bool:
        return self.last_day > last_closed_day()

    @property
    def days_so_far(self) -> int:
        return (min(self.last_day, today()) - self.first_day).days + 1

    @property
    def days_dropped(self) -> int:
        return self.days_so_far // ONE_DROPPED_IN

    @property
    def worst_total(self) -> int:
        """The total of someone who missed every day."""
        return MISSED_DAY * (self.days_so_far - self.days_dropped)


def points_for(piles: int) -> int:
    return max(MISSED_DAY - piles, 0)


def opening_day(group: Group | None) -> date:
    return max(first_day(), group.first_day) if group else first_day()


def start_of(period: Period, day: date) -> date:
    return day - timedelta(days=day.weekday()) if period == Period.WEEK else day.replace(day=1)


def find_season(period: Period, day: date, group: Group | None = None) -> Season | None:
    """The season that holds a day, unless it is to come, or ended before the opening day."""
    if day > today():
        return None
    start = start_of(period, day)
    season = Season(period, start, max(start, opening_day(group)))
    return season if season.days_so_far > 0 else None
