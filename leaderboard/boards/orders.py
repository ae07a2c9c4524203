"""The boards and their orders. A daily's is read live from results; the others from standings."""

from datetime import date
from decimal import Decimal
from functools import lru_cache

from django.db.models import DateField, Func, Value

from game.deals.models import Daily
from game.rules import Level
from leaderboard.boards.listing import on, results_for
from leaderboard.boards.ranking import Board, Figures, Rows
from leaderboard.groups.models import Group
from leaderboard.seasons.models import AllTimeStanding, Period, SeasonStanding
from leaderboard.seasons.periods import Season


def daily_board(daily: Daily, group: Group | None = None) -> Board:
    def figures(piles: int, takebacks: int, seconds: int) -> Figures:
        return {"piles": piles, "takebacks": takebacks, "seconds": seconds}

    return Board(
        _name(group, "daily", daily.pk),
        _daily_rows(daily, group),
        ("piles", "takebacks", "seconds"),
        figures,
        is_sparse=group is not None,
    )


def season_board(season: Season, level: Level, group: Group | None = None) -> Board:
    worst_total = season.worst_total

    def figures(score: int, takebacks: int, seconds: int, played: int) -> Figures:
        piles = worst_total + score
        return {"piles": piles, "takebacks": takebacks, "seconds": seconds, "played": played}

    return Board(
        _name(group, season.period, season.start, level),
        _season_rows(season.period, season.start, level, group),
        ("score", "takebacks", "seconds"),
        figures,
        extras=("played",),
        is_sparse=group is not None,
    )


def all_time_board(level: Level, group: Group | None = None) -> Board:
    def figures(score: int, hundredths: int, played: int) -> Figures:
        return {"goals": -score, "mean_piles": Decimal(hundredths).scaleb(-2), "played": played}

    return Board(
        _name(group, "all-time", level),
        _all_time_rows(level, group),
        ("score", "hundredths"),
        figures,
        extras=("played",),
        is_sparse=group is not None,
    )


@lru_cache
def _daily_rows(daily: Daily, group: Group | None) -> Rows:
    return Rows.of(results_for(group).filter(on(daily)), "piles", "takebacks", "seconds")


@lru_cache
def _season_rows(period: Period, start: date, level: Level, group: Group | None) -> Rows:
    # Shown a start that its statistics have yet to see, Postgres would expect one row, and read
    # the whole season to find one player.
    unseen = Func(Value(start), template="(SELECT %(expressions)s)", output_field=DateField())
    rows = SeasonStanding.objects.filter(group=group, period=period, start=unseen, level=level)
    return Rows.of(rows, "score", "takebacks", "seconds", "played")


@lru_cache
def _all_time_rows(level: Level, group: Group | None) -> Rows:
    rows = AllTimeStanding.objects.filter(group=group, level=level)
    return Rows.of(rows, "score", "hundredths", "played")


def _name(group: Group | None, *parts: object) -> str:
    return ":".join(map(str, [group.code if group else "public", *parts]))
