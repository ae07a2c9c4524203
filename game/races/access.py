"""Finding a race, who is in it, and who is in charge of it."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from accounts.groups import owner_of
from accounts.models import Group
from accounts.profiles import profile_of
from common.lookups import Lookup, require_transaction
from common.refusals import NotAllowed, NotFound
from game.play.models import Player
from game.races.models import ForGroup, MembersOnly, Race, Racer
from game.races.names import listed
from game.races.presence import is_present

_racer = Lookup(Racer, ["race", "player"])


def find_race(code: str) -> Race | None:
    return Race.objects.select_related("current__deal").filter(code=code).first()


def no_such_race() -> NotFound:
    return NotFound(_("No race has that code. Check it, or ask the host for the link."))


def lock_race(race: Race) -> Race:
    """The race as it now stands. Whatever changes its rounds or its people takes turns here."""
    require_transaction()
    # Two queries, because one that waited for the lock would join the round as it was before.
    is_there = Race.objects.select_for_update(no_key=True).filter(pk=race.pk).values("pk")
    if not is_there or not (locked := find_race(race.code)):
        raise no_such_race()
    return locked


def racer_in(race: Race, player: Player | None) -> Racer | None:
    if racer := _racer(race.pk, player.pk) if player else None:
        racer.race, racer.player = race, player
    return racer


def require_racer(race: Race, player: Player | None) -> Racer:
    racer = racer_in(race, player)
    if racer is None or racer.gone:
        raise NotAllowed(_("You are not in this race."))
    return racer


def racers_of(race: Race) -> list[Racer]:
    return list(listed(race.racers.exclude(gone=Racer.Gone.REMOVED)))


def host_of(race: Race, racers: Sequence[Racer]) -> Racer | None:
    """Whoever came first of those who are there, or were there last. An event needs no host."""
    staying = [racer for racer in racers if not racer.gone]
    if race.is_public or race.starts_at or not staying:
        return None
    latest = max(racer.seen_at for racer in staying)
    return next(racer for racer in staying if is_present(racer, latest))


def is_in_charge(race: Race, racer: Racer | None, racers: Sequence[Racer]) -> bool:
    """Whether the racer has the host's controls. In an event they never pass to a player."""
    if racer is None or racer.gone:
        return False
    if race.starts_at:
        return racer.is_organiser or oversees(racer.player, race)
    return racer == host_of(race, racers)


def oversees(player: Player | None, contest: ForGroup) -> bool:
    """Whether the player owns the contest's group or, for a public event, the site."""
    if player is None or player.user is None:
        return False
    if contest.group:
        return owner_of(contest.group) == player.user_id
    return contest.is_listed and player.user.is_superuser


def lock_as_host(race: Race, player: Player | None) -> tuple[Race, Racer]:
    race = lock_race(race)
    racer = racer_in(race, player)
    if racer is None or not is_in_charge(race, racer, racers_of(race)):
        raise only_the_host()
    return race, racer


def only_the_host() -> NotAllowed:
    return NotAllowed(_("Only the host can do that."))


def require_unbanned(player: Player) -> None:
    if player.user_id and profile_of(player.user_id).banned:
        raise NotAllowed(
            _("This account is banned from the leaderboards, and so from playing together.")
        )


def group_fields(player: Player, code: str) -> dict[str, Any]:
    """What limits a new race or challenge to the player's group with this code, if one is given."""
    if not code:
        return {}
    theirs = Group.objects.filter(code=code, memberships__user=player.user_id)
    if not player.user_id or not (group := theirs.first()):
        raise MembersOnly
    return {"group": group, "members_only": True}
