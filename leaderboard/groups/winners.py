"""Who won a group's past weeks."""

from dataclasses import dataclass, field
from datetime import date, timedelta

from django.db.models import DateField, ExpressionWrapper, F, Window
from django.db.models.functions import Rank

from game.deals.days import last_closed_day
from game.rules import Level
from leaderboard.boards.addresses import Address
from leaderboard.groups.models import Group
from leaderboard.seasons.models import SEASON_ORDER, Period, SeasonStanding
from leaderboard.seasons.periods import start_of

WEEKS = 8
WEEK = timedelta(days=7)


@dataclass
class WeekWon:
    address: Address
    points: int
    names: list[str] = field(default_factory=list)


def past_winners(group: Group) -> list[WeekWon]:
    """The latest first. A newcomer's old results join the boards, but take nobody's week."""
    first_open = start_of(Period.WEEK, last_closed_day() + timedelta(days=1))
    standings = SeasonStanding.objects.filter(
        group=group,
        period=Period.WEEK,
        start__range=(first_open - WEEKS * WEEK, first_open - WEEK),
        score__lt=0,
        user__memberships__group=group,
        user__memberships__joined_on__lt=ExpressionWrapper(F("start") + WEEK, DateField()),
    )
    ranked = standings.annotate(
        rank=Window(Rank(), partition_by=["start", "level"], order_by=SEASON_ORDER)
    )
    winners = ranked.filter(rank=1).order_by("-start", "level", "user")
    weeks: dict[tuple[date, str], WeekWon] = {}
    for start, level, score, name in winners.values_list(
        "start", "level", "score", "user__username"
    ):
        address = Address("week", max(start, group.first_day), Level(level), group)
        weeks.setdefault((start, level), WeekWon(address, -score)).names.append(name)
    return list(weeks.values())
