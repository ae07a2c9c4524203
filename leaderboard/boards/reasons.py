"""Why a visitor is not on a board."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import F, QuerySet

from accounts.models import Group
from accounts.profiles import profile_of
from common.lookups import Query
from game.play.models import Exposure, Player
from game.rules import Level
from leaderboard.boards.listing import daily_results, withholding_flag
from leaderboard.moderation.models import Flag


@dataclass(frozen=True)
class Absence:
    reason: str
    """guest, banned, hidden, held, void, late, staff, helped, uncounted or unplayed."""
    has_played: bool = False
    flag: Flag | None = None

    @property
    def needs_explaining(self) -> bool:
        """Signing up or playing would not put them on the board."""
        return self.reason not in ("guest", "unplayed")


def why_absent(
    player: Player | None,
    user_id: int | None,
    level: Level,
    days: tuple[date, date],
    group: Group | None,
) -> Absence:
    """Why the visitor has no line on a board that covers these days."""
    absence = _by_results(player, level, days, group) if player else Absence("unplayed")
    if user_id is None:
        return Absence("guest", absence.has_played)
    profile = profile_of(user_id)
    if profile.banned:
        return Absence("banned", absence.has_played)
    if profile.hidden and not group and not absence.flag:
        return Absence("hidden", absence.has_played)
    return absence


def _by_results(
    player: Player, level: Level, days: tuple[date, date], group: Group | None
) -> Absence:
    if latest := _latest_result(player.pk, level.value, *days):
        [(entry_id, is_late)] = latest
        if flag := withholding_flag(entry_id, public=not group):
            return Absence(flag.state, has_played=True, flag=flag)
        return Absence("late" if is_late else "uncounted", has_played=True)
    if kinds := {kind for (kind,) in _help_seen(player.pk, level.value, *days)}:
        return Absence("staff" if Exposure.Kind.STAFF in kinds else "helped", has_played=True)
    return Absence("unplayed")


@Query
def _latest_result(player_id: int, level: str, first: date, last: date) -> QuerySet[Any, Any]:
    results = daily_results().filter(
        player=player_id, contest__daily__level=level, contest__daily__date__range=(first, last)
    )
    return results.order_by("-contest__daily__date").values_list("pk", "late")[:1]


@Query
def _help_seen(player_id: int, level: str, first: date, last: date) -> QuerySet[Any, Any]:
    """Help after the close is only practice, and is not why they have no result."""
    return Exposure.objects.filter(
        player=player_id,
        deal__level=level,
        deal__contest__daily__date__range=(first, last),
        at__lt=F("deal__contest__closes_at"),
    ).values_list("kind")
