"""Why a visitor is not on a board."""

from dataclasses import dataclass
from datetime import date

from django.db.models import F

from game.play.models import Exposure, Player
from game.rules import Level
from leaderboard.boards.listing import daily_results, profile_of
from leaderboard.groups.models import Group
from leaderboard.moderation.models import Flag


@dataclass(frozen=True)
class Absence:
    reason: str
    """guest, banned, hidden, held, void, late, staff, helped, uncounted or unplayed."""
    has_played: bool = False
    flag: Flag | None = None


def why_absent(
    player: Player | None,
    user_id: int | None,
    level: Level,
    days: tuple[date, date],
    group: Group | None,
) -> Absence:
    """For a board that covers these days, first to last, and has no line for the visitor."""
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
    results = daily_results().filter(
        player=player, contest__daily__level=level, contest__daily__date__range=days
    )
    if latest := results.select_related("flag").order_by("-contest__daily__date").first():
        flag: Flag | None = getattr(latest, "flag", None)
        if flag and (
            flag.state == Flag.State.VOID or (flag.state == Flag.State.HELD and not group)
        ):
            return Absence(flag.state, has_played=True, flag=flag)
        return Absence("late" if latest.late else "uncounted", has_played=True)
    # Help after the close is only practice, and is not why they have no result.
    seen = player.exposures.filter(
        deal__level=level,
        deal__contest__daily__date__range=days,
        at__lt=F("deal__contest__closes_at"),
    )
    if kinds := set(seen.values_list("kind", flat=True)):
        return Absence("staff" if Exposure.Kind.STAFF in kinds else "helped", has_played=True)
    return Absence("unplayed")
