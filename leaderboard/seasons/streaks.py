"""Streaks: runs of days on which either daily's ranked result was five piles or fewer."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import QuerySet

from game.deals.days import last_closed_day
from game.play.models import Entry
from leaderboard.boards.listing import daily_results
from leaderboard.moderation.models import Flag

STREAK_PILES = 5
DAY = timedelta(days=1)


@dataclass(frozen=True)
class Streak:
    current: int
    longest: int


def streak_of(user_id: int) -> Streak:
    return streak_in(daily_results().filter(user=user_id))


def streak_in(results: QuerySet[Entry]) -> Streak:
    """A result that came late, or is held, counts. One that a moderator voided does not."""
    good = results.filter(piles__lte=STREAK_PILES).exclude(flag__state=Flag.State.VOID)
    return streak_from(good.values_list("contest__daily__date", flat=True))


def streak_from(days: Iterable[date]) -> Streak:
    """A run is current until a day that it lacks has closed, for till then it can still be won."""
    run_to: dict[date, int] = {}
    for day in sorted(days):
        run_to[day] = run_to.get(day - DAY, 0) + 1
    closed = last_closed_day()
    current = max((run for day, run in run_to.items() if day >= closed), default=0)
    return Streak(current, max(run_to.values(), default=0))
