"""Adds results up into standings. A recount replaces what was there, so it can be repeated."""

from collections.abc import Collection
from datetime import date
from typing import Any

from django.db import connection, transaction
from django.db.models import BigIntegerField, Case, F, Q, QuerySet, Value, When

from accounts.locks import lock_accounts, share_lock_groups_of
from accounts.models import Membership
from game.deals.days import last_closed_day
from game.history.numbers import first_day
from game.play.models import Entry
from game.rules import DAILY_LEVELS, DECK
from leaderboard.boards.counts import invalidate_closed_counts
from leaderboard.boards.listing import listed_results
from leaderboard.seasons.models import AllTimeStanding, Period, SeasonStanding
from leaderboard.seasons.periods import MISSED_DAY, ONE_DROPPED_IN, start_of

# Days fall into sevens from the season's first. Where a seven is complete, its worst day is
# dropped. That is a missed day unless all seven were played, and a missed day adds nothing to a
# score. So a standing changes only when a result does, and never because midnight has passed.
# Any result clears a pile, so playing a day always beats missing it, whatever time it took.
_SEASONS = f"""
    INSERT INTO leaderboard_seasonstanding
        (user_id, group_id, level, period, start,
         score, cleared, takebacks, seconds, played, goals, piles)
    SELECT account, audience, level, %s, start,
        sum(least(piles, {MISSED_DAY}) - {MISSED_DAY}) FILTER (WHERE counts),
        sum(piles - {len(DECK)}) FILTER (WHERE counts),
        sum(takebacks) FILTER (WHERE counts),
        sum(seconds) FILTER (WHERE counts),
        count(*), count(*) FILTER (WHERE piles <= goal), sum(piles)
    FROM (
        SELECT *, row_number() OVER (
            PARTITION BY account, audience, level, start,
                (day - greatest(start, first_day, %s)) / {ONE_DROPPED_IN}
            ORDER BY piles, takebacks, seconds
        ) < {ONE_DROPPED_IN} AS counts
        FROM (SELECT *, date_trunc(%s, day::timestamp)::date AS start FROM ({{days}}) days) dated
    ) marked
    GROUP BY account, audience, level, start
"""

_ALL_TIME = """
    INSERT INTO leaderboard_alltimestanding (user_id, group_id, level, score, hundredths, played)
    SELECT user_id, group_id, level, -sum(goals), round(100.0 * sum(piles) / sum(played)),
        sum(played)
    FROM ({months}) months
    GROUP BY user_id, group_id, level
"""


@transaction.atomic
def recount(user_ids: Collection[int], since: date = date.min) -> None:
    """Bring these players' standings up to date, in every season that reaches `since` or later."""
    # Recounts of a player take turns, so that the last to write is also the last to have read.
    lock_accounts(*user_ids)
    share_lock_groups_of(user_ids)
    theirs = Q(user__in=user_ids)
    for period in Period:
        start = start_of(period, since)
        SeasonStanding.objects.filter(theirs, period=period, start__gte=start).delete()
        days = _public_days(user_ids, start).union(_group_days(user_ids, start), all=True)
        _add_up_seasons(period, days)
    AllTimeStanding.objects.filter(theirs).delete()
    _add_up_all_time(theirs)
    if since <= last_closed_day():
        invalidate_closed_counts()


def add_to_group_boards(membership: Membership, **kwargs: Any) -> None:
    """Put a new member on the group's boards. Their account must be locked."""
    group, user_id = membership.group, membership.user_id
    days = _group_days([user_id], group.first_day).filter(Q(audience=group.pk))
    for period in Period:
        _add_up_seasons(period, days)
    _add_up_all_time(Q(user=user_id, group=group))


def remove_from_group_boards(membership: Membership, **kwargs: Any) -> None:
    """Take a member off the group's boards. The group must be locked."""
    for model in (SeasonStanding, AllTimeStanding):
        model.objects.filter(user=membership.user_id, group=membership.group_id).delete()


def _add_up_seasons(period: Period, days: QuerySet[Entry, Any]) -> None:
    sql, parameters = days.query.sql_with_params()
    parameters = (period.value, first_day(), period.value, *parameters)
    with connection.cursor() as cursor:
        cursor.execute(_SEASONS.format(days=sql), parameters)


def _add_up_all_time(which: Q) -> None:
    months = SeasonStanding.objects.filter(which, period=Period.MONTH)
    sql, parameters = months.query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(_ALL_TIME.format(months=sql), parameters)


def _public_days(user_ids: Collection[int], start: date) -> QuerySet[Entry, Any]:
    nobody = Value(None, BigIntegerField())
    return _days(user_ids, start, public=True, audience=nobody, first_day=Value(start))


def _group_days(user_ids: Collection[int], start: date) -> QuerySet[Entry, Any]:
    """The accounts' results, each once for every group that it counts in."""
    group = "user__memberships__group"
    days = _days(
        user_ids, start, public=False, audience=F(group), first_day=F(f"{group}__first_day")
    )
    return days.filter(Q(day__gte=F("first_day")))


def _days(
    user_ids: Collection[int], start: date, *, public: bool, **columns: F | Value
) -> QuerySet[Entry, Any]:
    goals = (When(contest__daily__level=level.value, then=level.goal) for level in DAILY_LEVELS)
    return (
        listed_results(public=public)
        .filter(user__in=user_ids, contest__daily__date__gte=start)
        .values(
            "piles",
            "takebacks",
            "seconds",
            account=F("user"),
            level=F("contest__daily__level"),
            day=F("contest__daily__date"),
            goal=Case(*goals),
            **columns,
        )
    )
