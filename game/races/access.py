"""Finding a race, who is in it, and who hosts it."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Group
from accounts.profiles import profile_of
from common.limits import refund, spend
from common.lookups import require_transaction
from common.refusals import NotAllowed, NotFound
from game.play.models import Player
from game.play.players import find_player
from game.races import codes
from game.races.models import Race, Racer, members_only
from game.races.names import listed

HOST_AWAY = timedelta(seconds=90)
# After this, an old code is worth nothing to someone who guesses it.
RESULTS_OPEN = timedelta(days=1)
_SEEN_EVERY = timedelta(seconds=3)


def find_race(code: str) -> Race | None:
    return Race.objects.select_related("current__deal").filter(code=code).first()


def visit_race(request: HttpRequest, text: str) -> tuple[Race, Racer | None]:
    """The only way from a code to its race. It also notes that the visitor is still there."""
    code = codes.read_code(text)
    race = find_race(code)
    racer = racer_in(race, find_player(request)) if race else None
    if race and racer:
        if timezone.now() - racer.seen_at > _SEEN_EVERY:
            Racer.objects.filter(pk=racer.pk).update(seen_at=timezone.now())
        return race, racer
    is_invited = codes.is_key(request.GET.get("key", ""), code, "invitation")
    if not is_invited:
        # Past the limit a right code is refused too, or the replies would tell the two apart.
        spend(request, "race_code")
    if race is None or not (is_invited or race.members_only or _is_recent(race)):
        raise no_such_race()
    if not is_invited:
        refund(request, "race_code")
    race.require_admitted(request.user.pk)
    return race, None


def no_such_race() -> NotFound:
    return NotFound(_("No race has that code. Check it, or ask the host for the link."))


def _is_recent(race: Race) -> bool:
    return race.current is None or timezone.now() - race.current.closes_at < RESULTS_OPEN


def lock_race(race: Race) -> Race:
    """The race as it now stands. Whatever changes its rounds or its people takes turns here."""
    require_transaction()
    # Two queries, because one that waited for the lock would join the round as it was before.
    is_there = Race.objects.select_for_update(no_key=True).filter(pk=race.pk).values("pk")
    if not is_there or not (locked := find_race(race.code)):
        raise no_such_race()
    return locked


def racer_in(race: Race, player: Player | None) -> Racer | None:
    return race.racers.filter(player=player).first() if player else None


def require_racer(race: Race, player: Player | None) -> Racer:
    racer = racer_in(race, player)
    if racer is None or racer.gone:
        raise NotAllowed(_("You are not in this race."))
    return racer


def racers_of(race: Race) -> list[Racer]:
    return list(listed(race.racers.exclude(gone=Racer.Gone.REMOVED)))


def host_of(race: Race, racers: Sequence[Racer], now: datetime) -> Racer | None:
    """Whoever came first of those who are there. So a host who was only away has the role back."""
    staying = [] if race.is_public else [racer for racer in racers if not racer.gone]
    # A program has no reason to ask about the race while it plays a round.
    if race.current is None or now - race.current.closes_at > HOST_AWAY:
        staying = [racer for racer in staying if now - racer.seen_at <= HOST_AWAY] or staying
    return staying[0] if staying else None


def lock_as_host(race: Race, player: Player | None) -> tuple[Race, Racer]:
    race = lock_race(race)
    host = host_of(race, racers_of(race), timezone.now())
    if host is None or player is None or host.player_id != player.pk:
        raise NotAllowed(_("Only the host can do that."))
    return race, host


def require_unbanned(player: Player) -> None:
    if player.user_id and profile_of(player.user_id).banned:
        raise NotAllowed(_("This account is banned from the boards, and so from playing together."))


def group_fields(player: Player, code: str) -> dict[str, Any]:
    """What limits a new race or challenge to the player's group with this code, if one is given."""
    if not code:
        return {}
    theirs = Group.objects.filter(code=code, memberships__user=player.user_id)
    if not player.user_id or not (group := theirs.first()):
        raise members_only()
    return {"group": group, "members_only": True}
