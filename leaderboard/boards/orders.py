"""The boards and their orders. A daily's is read live from results; the others from standings."""

from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Decimal
from functools import lru_cache

from django.db.models import DateField, Func, Value

from accounts.models import Group
from game.deals.dailies import find_daily
from game.deals.days import last_closed_day, today
from game.deals.models import Daily
from game.rules import DAILY_LEVELS, Level
from leaderboard.boards.listing import daily_filter, results_for
from leaderboard.boards.ranking import Board, Figures, Rows
from leaderboard.seasons.models import SEASON_ORDER, AllTimeStanding, Period, SeasonStanding
from leaderboard.seasons.periods import Season, find_season, start_of


def daily_board(daily: Daily, group: Group | None = None) -> Board:
    def figures(piles: int, takebacks: int, seconds: int) -> Figures:
        return {"piles": piles, "takebacks": takebacks, "seconds": seconds}

    return Board(
        _name(group, "daily", daily.pk),
        _daily_rows(daily, group),
        ("piles", "takebacks", "seconds"),
        figures,
        is_sparse=group is not None,
        is_closed=daily.is_closed,
    )


def season_board(season: Season, level: Level, group: Group | None = None) -> Board:
    worst_total = season.worst_total

    def figures(score: int, cleared: int, takebacks: int, seconds: int, played: int) -> Figures:
        return {
            "points": -score,
            "piles": worst_total + score,
            "cleared": -cleared,
            "takebacks": takebacks,
            "seconds": seconds,
            "played": played,
        }

    return Board(
        _name(group, season.period, season.start, level),
        _season_rows(season.period, season.start, level, group),
        SEASON_ORDER,
        figures,
        extras=("played",),
        is_sparse=group is not None,
        is_closed=not season.is_open,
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


def current_boards() -> Iterator[Board]:
    """The public boards that are open, and the last of each kind to have closed."""
    closed = last_closed_day()
    days = [closed + timedelta(days=n) for n in range((today() - closed).days + 1)]
    seasons = {
        find_season(period, day)
        for period in Period
        for day in (start_of(period, days[1]) - timedelta(days=1), days[1], today())
    }
    for level in DAILY_LEVELS:
        yield from (daily_board(daily) for day in days if (daily := find_daily(day, level)))
        yield from (season_board(season, level) for season in seasons if season)
        yield all_time_board(level)


@lru_cache
def _daily_rows(daily: Daily, group: Group | None) -> Rows:
    return Rows.of(
        results_for(group).filter(daily_filter(daily.pk)), "piles", "takebacks", "seconds"
    )


@lru_cache
def _season_rows(period: Period, start: date, level: Level, group: Group | None) -> Rows:
    # Shown a start that its statistics have yet to see, Postgres would expect one row, and read
    # the whole season to find one player.
    unseen = Func(Value(start), template="(SELECT %(expressions)s)", output_field=DateField())
    rows = SeasonStanding.objects.filter(group=group, period=period, start=unseen, level=level)
    return Rows.of(rows, *SEASON_ORDER, "played")


@lru_cache
def _all_time_rows(level: Level, group: Group | None) -> Rows:
    rows = AllTimeStanding.objects.filter(group=group, level=level)
    return Rows.of(rows, "score", "hundredths", "played")


def _name(group: Group | None, *parts: object) -> str:
    return ":".join(map(str, [group.code if group else "public", *parts]))
