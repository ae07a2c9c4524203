"""Streaks: runs of days on which either daily's ranked result was five piles or fewer."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import QuerySet

from common.lookups import Query
from game.deals.days import days_cut_short, last_closed_day
from game.play.models import Entry, Player
from leaderboard.boards.listing import daily_results
from leaderboard.moderation.models import Flag

STREAK_PILES = 5
SAVED_AFTER = 7
DAY = timedelta(days=1)


@dataclass(frozen=True)
class Streak:
    current: int
    longest: int
    has_saved_day: bool = False
    covered: frozenset[date] = frozenset()
    """The missed days on which a saved day was spent."""
    latest: int = 0
    """The length of the current streak or, if that has ended, of the last one."""


class _Run(NamedTuple):
    """A streak as it stood on one of its days."""

    length: int = 0
    in_a_row: int = 0
    has_saved_day: bool = False


def streak_of(user_id: int) -> Streak:
    return streak_from(day for (day,) in _good_days(user=user_id))


def streak_of_player(player: Player | None) -> Streak:
    """A guest has one too."""
    return streak_from(day for (day,) in (_good_days_of(player.pk) if player else []))


def _good_days(**whose: int) -> QuerySet[Entry, tuple[date]]:
    """A result that came late, or is held, counts. One that a moderator voided does not."""
    good = daily_results().filter(piles__lte=STREAK_PILES, **whose)
    return good.exclude(flag__state=Flag.State.VOID).values_list("contest__daily__date")


_good_days_of = Query(lambda player_id: _good_days(player=player_id))


def streak_from(days: Iterable[date]) -> Streak:
    """Seven days in a row earn a saved day. A player holds one at most, and it adds no length.

    A run is current until a day that it lacks has closed, for till then it can still be won.
    """
    closed = last_closed_day()
    runs: dict[date, _Run] = {}
    good = set(days)
    for day in sorted(good | days_cut_short()):
        before = runs.get(day - DAY, _Run())
        if not before.length and (earlier := runs.get(day - 2 * DAY, _Run())).has_saved_day:
            before = _Run(earlier.length)
        if day not in good:
            # A change of the site's time zone hurried this day past, so a run goes on.
            if before.length:
                runs[day] = before
            continue
        in_a_row = before.in_a_row + 1
        earned = in_a_row % SAVED_AFTER == 0
        runs[day] = _Run(before.length + 1, in_a_row, before.has_saved_day or earned)
    covered = {
        day + DAY: _Run(run.length)
        for day, run in runs.items()
        if run.has_saved_day and day + DAY not in runs and day < closed
    }
    current = max((run for day, run in (runs | covered).items() if day >= closed), default=_Run())
    longest = max(runs.values(), default=_Run())
    latest = current.length or (runs[max(runs)].length if runs else 0)
    return Streak(current.length, longest.length, current.has_saved_day, frozenset(covered), latest)
