"""Who won a group's past weeks."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta

from accounts.groups import Member
from accounts.models import Group
from game.deals.days import last_closed_day
from game.rules import Level
from leaderboard.boards.addresses import Address
from leaderboard.seasons.models import SEASON_ORDER, Period, SeasonStanding
from leaderboard.seasons.periods import start_of

WEEKS = 8
WEEK = timedelta(days=7)


@dataclass
class WeekWon:
    address: Address
    points: int
    names: list[str] = field(default_factory=list)


def past_winners(group: Group, members: Iterable[Member]) -> list[WeekWon]:
    """The latest first. A newcomer's old results join the boards, but take nobody's week."""
    first_open = start_of(Period.WEEK, last_closed_day() + timedelta(days=1))
    # Joined to the standings, the names would cost a scan of every account.
    by_id = {member.user_id: member for member in members}
    standings = SeasonStanding.objects.filter(
        group=group,
        period=Period.WEEK,
        start__range=(first_open - WEEKS * WEEK, first_open - WEEK),
        score__lt=0,
    ).order_by("-start", "level", *SEASON_ORDER, "user")
    weeks: dict[tuple[date, str], WeekWon] = {}
    best: dict[tuple[date, str], list[int]] = {}
    for start, level, user_id, *order in standings.values_list(
        "start", "level", "user", *SEASON_ORDER
    ):
        member = by_id.get(user_id)
        if member is None or member.joined_on >= start + WEEK:
            continue
        if best.setdefault((start, level), order) == order:
            address = Address("week", max(start, group.first_day), Level(level), group)
            week = weeks.setdefault((start, level), WeekWon(address, -order[0]))
            week.names.append(member.name)
    return list(weeks.values())
