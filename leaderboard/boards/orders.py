"""The boards and their orders. A daily's is read live from results; the others from standings."""

from decimal import Decimal

from game.deals.models import Daily
from game.rules import Level
from leaderboard.boards.listing import on, results_for
from leaderboard.boards.ranking import Board, Figures
from leaderboard.groups.models import Group
from leaderboard.seasons.models import AllTimeStanding, SeasonStanding
from leaderboard.seasons.periods import Season


def daily_board(daily: Daily, group: Group | None = None) -> Board:
    def figures(piles: int, takebacks: int, seconds: int) -> Figures:
        return {"piles": piles, "takebacks": takebacks, "seconds": seconds}

    return Board(
        _name(group, "daily", daily.pk),
        results_for(group).filter(on(daily)),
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
        SeasonStanding.objects.filter(
            group=group, period=season.period, start=season.start, level=level
        ),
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
        AllTimeStanding.objects.filter(group=group, level=level),
        ("score", "hundredths"),
        figures,
        extras=("played",),
        is_sparse=group is not None,
    )


def _name(group: Group | None, *parts: object) -> str:
    return ":".join(map(str, [group.code if group else "public", *parts]))
