"""Adds results up into standings. A recount replaces what was there, so it can be repeated."""

from collections.abc import Collection
from datetime import date
from typing import Any

from django.db import connection, transaction
from django.db.models import BigIntegerField, Case, F, Value, When
from django.db.models.sql import Query

from game.rules import DAILY_LEVELS
from leaderboard.boards.listing import listed_results
from leaderboard.seasons.models import AllTimeStanding, Period, Progress, SeasonStanding
from leaderboard.seasons.periods import MISSED_DAY, ONE_DROPPED_IN, start_of

# Days fall into sevens from the season's first. Where a seven is complete, its worst day is
# dropped. That is a missed day unless all seven were played, and a missed day adds nothing to a
# score. So a standing changes only when a result does, and never because midnight has passed.
_SEASONS = f"""
    INSERT INTO leaderboard_seasonstanding
        (user_id, group_id, level, period, start, score, takebacks, seconds, played, goals, piles)
    SELECT account, audience, level, %s, start,
        sum(least(piles, {MISSED_DAY}) - {MISSED_DAY}) FILTER (WHERE counts),
        sum(takebacks) FILTER (WHERE counts),
        sum(seconds) FILTER (WHERE counts),
        count(*), count(*) FILTER (WHERE piles <= goal), sum(piles)
    FROM (
        SELECT *, row_number() OVER (
            PARTITION BY account, audience, level, start,
                (day - greatest(start, first_day)) / {ONE_DROPPED_IN}
            ORDER BY least(piles, {MISSED_DAY}), takebacks, seconds
        ) < {ONE_DROPPED_IN} AS counts
        FROM (SELECT *, date_trunc(%s, day::timestamp)::date AS start FROM ({{days}}) days) dated
    ) marked
    GROUP BY account, audience, level, start
"""

_ALL_TIME = """
    INSERT INTO leaderboard_alltimestanding (user_id, group_id, level, score, hundredths, played)
    SELECT user_id, group_id, level, -sum(goals), round(100.0 * sum(piles) / sum(played)),
        sum(played)
    FROM leaderboard_seasonstanding
    WHERE user_id = ANY(%s) AND period = 'month'
    GROUP BY user_id, group_id, level
"""


def lock_standings() -> Progress:
    """Make recounts take turns, so that the last to write is also the last to have read.

    A transaction that will recount takes this lock before any other.
    """
    return Progress.objects.select_for_update().get_or_create(pk=1)[0]


@transaction.atomic
def recount(user_ids: Collection[int], since: date = date.min) -> None:
    """Bring these players' standings up to date, in every season that reaches `since` or later."""
    lock_standings()
    with connection.cursor() as cursor:
        for period in Period:
            start = start_of(period, since)
            SeasonStanding.objects.filter(
                user__in=user_ids, period=period, start__gte=start
            ).delete()
            days, parameters = _days(user_ids, start)
            cursor.execute(_SEASONS.format(days=days), [period.value, period.value, *parameters])
        AllTimeStanding.objects.filter(user__in=user_ids).delete()
        cursor.execute(_ALL_TIME, [list(user_ids)])


def _days(user_ids: Collection[int], start: date) -> tuple[str, tuple[Any, ...]]:
    """Each result once for each audience that it counts before: the public, and every group."""
    theirs = {"user__in": user_ids, "contest__daily__date__gte": start}
    figures = ("piles", "takebacks", "seconds")
    columns = {
        "account": F("user"),
        "level": F("contest__daily__level"),
        "day": F("contest__daily__date"),
        "goal": Case(
            *(When(contest__daily__level=level.value, then=level.goal) for level in DAILY_LEVELS)
        ),
    }
    public = (
        listed_results(public=True)
        .filter(**theirs)
        .values(
            *figures, **columns, audience=Value(None, BigIntegerField()), first_day=Value(start)
        )
    )
    in_groups = (
        listed_results(public=False)
        .filter(**theirs)
        .values(
            *figures,
            **columns,
            audience=F("user__memberships__group"),
            first_day=F("user__memberships__group__first_day"),
        )
        .filter(day__gte=F("first_day"))
    )
    query: Query = public.union(in_groups, all=True).query
    return query.sql_with_params()
