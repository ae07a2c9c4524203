"""Reading a league's stored tables, and a player's wins."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from django.db.models import QuerySet

from accounts.groups import Visitor, groups_of
from accounts.models import Group
from game.deals.days import today
from leaderboard.leagues.models import League, LeagueStanding

_COLUMNS = ("rank", "user", "user__username", "user__profile__simulated", "points", "played")


class Line(NamedTuple):
    rank: int
    user_id: int
    name: str
    is_simulated: bool | None
    points: int
    played: int


class Week(NamedTuple):
    number: int
    monday: date
    first_day: date
    winners: list[str]


@dataclass
class Wins:
    """What a player won in one league."""

    league: League
    is_known: bool
    """Whether the reader is in its group. Nobody else learns the league's name."""
    whole: bool = False
    weeks: int = 0


def featured_league(leagues: list[League]) -> League | None:
    """The one that is being played, or else the next, or else the last. The latest comes first."""
    unfinished = [league for league in leagues if league.last_day >= today()]
    return unfinished[-1] if unfinished else next(iter(leagues), None)


def leagues_of(group: Group) -> list[League]:
    return list(group.leagues.order_by("-first_day"))


def table_of(league: League, week: date | None = None) -> list[Line]:
    standings = league.standings.filter(week=week).order_by("rank", "user")
    return [Line(*row) for row in standings.values_list(*_COLUMNS)]


def weeks_of(league: League) -> list[Week]:
    winners = defaultdict(list)
    won = league.standings.filter(has_won=True).order_by("user")
    for week, name in won.values_list("week", "user__username"):
        winners[week].append(name)
    return [
        Week(league.number_of(week), week, league.days_of(week)[0], winners[week])
        for week in league.weeks_so_far()
    ]


def points_by_week(league: League) -> dict[tuple[int, date | None], int]:
    rows = league.standings.values_list("user", "week", "points")
    return {(user_id, week): points for user_id, week, points in rows}


def wins_of(user_id: int, reader: Visitor) -> list[Wins]:
    """The latest league first."""
    won = list(_standings_of(user_id).filter(has_won=True))
    known = set(groups_of(reader).values_list("pk", flat=True)) if won else set()
    by_league: dict[int, Wins] = {}
    for standing in won:
        league = standing.league
        wins = by_league.setdefault(league.pk, Wins(league, league.group_id in known))
        if standing.week:
            wins.weeks += 1
        else:
            wins.whole = True
    return list(by_league.values())


def export_standings(user_id: int) -> list[dict[str, Any]]:
    return [
        {
            "league": standing.league.name,
            "week": standing.week and standing.week.isoformat(),
            "rank": standing.rank,
            "points": standing.points,
            "played": standing.played,
            "won": standing.has_won,
        }
        for standing in _standings_of(user_id)
    ]


def _standings_of(user_id: int) -> QuerySet[LeagueStanding]:
    theirs = LeagueStanding.objects.filter(user=user_id).select_related("league__group")
    return theirs.order_by("-league__last_day", "league", "week")
