"""Making a hosted race, and its people's coming and going."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from common.refusals import Illegal, NotAllowed
from game.play.models import Player
from game.races.access import (
    group_fields,
    is_in_charge,
    lock_as_host,
    lock_race,
    only_the_host,
    oversees,
    racer_in,
    racers_of,
    require_unbanned,
)
from game.races.codes import new_race_code
from game.races.events import require_coming
from game.races.models import MOST_PLAYERS, Race, Racer, State
from game.races.names import listed, nickname_for, read_title, replace_nickname
from game.races.presence import present
from game.races.rounds import end_if_all_done_soon, has_won
from game.races.settling import store_places
from game.rules import Level

DEFAULTS: dict[str, Any] = {"level": Level.SPRINT.value, "rounds": 3, "seconds": 120}


def add_race(**fields: object) -> Race:
    while True:
        race, is_new = Race.objects.get_or_create(code=new_race_code(), defaults=fields)
        if is_new:
            return race


@transaction.atomic
def create_race(
    player: Player,
    *,
    level: str,
    rounds: int,
    seconds: int,
    name: str = "",
    group: str = "",
    title: str = "",
    starts_at: datetime | None = None,
    is_listed: bool = False,
) -> Race:
    """With a start time it is an event. Only the site's owner can list one."""
    require_unbanned(player)
    if starts_at:
        require_coming(starts_at)
    if is_listed and not (player.user and player.user.is_superuser):
        raise only_the_host()
    race = add_race(
        level=level,
        round_count=rounds,
        seconds=seconds,
        title=read_title(title),
        starts_at=starts_at,
        is_listed=is_listed,
        **group_fields(player, group),
    )
    _seat(race, player, name, is_organiser=starts_at is not None)
    return race


def _seat(race: Race, player: Player, name: str, *, is_organiser: bool = False) -> Racer:
    nickname = nickname_for(player, name, race.racers.all(), among_strangers=race.is_listed)
    return race.racers.create(player=player, nickname=nickname, is_organiser=is_organiser)


def why_closed(race: Race, racer: Racer | None, player: Player | None) -> str:
    """Why someone cannot join, or come back. It is empty if they can."""
    if racer and racer.gone == Racer.Gone.REMOVED:
        return _("The host has removed you from this race.")
    if race.state == State.FINISHED:
        return _("This race has finished.")
    if race.is_public:
        return _("A public race cannot be joined by its code. Choose Race now.")
    if race.is_locked and not racer and not _missed_the_rematch(race, player):
        return _("The host has locked this race.")
    return _full() if _is_full(race) else ""


def _is_full(race: Race) -> bool:
    return race.racers.filter(plays=True, gone="").count() >= MOST_PLAYERS


def _full() -> str:
    return _("This race is full: it holds %(most)d players.") % {"most": MOST_PLAYERS}


def _missed_the_rematch(race: Race, player: Player | None) -> bool:
    return player is not None and player.racer_set.filter(race__rematch=race).exists()


@transaction.atomic
def join_race(race: Race, player: Player, name: str = "") -> Racer:
    """Add the player, in mid-round with the time that is left. Joining again changes nothing."""
    race = lock_race(race)
    racer = racer_in(race, player)
    if racer and not racer.gone:
        return racer
    race.require_admitted(player.user_id)
    require_unbanned(player)
    if reason := why_closed(race, racer, player):
        raise NotAllowed(reason)
    if racer is None:
        return _seat(race, player, name)
    racer.gone = ""
    racer.save(update_fields=["gone"])
    return racer


@transaction.atomic
def leave_race(race: Race, player: Player | None) -> None:
    """What they have played stays in a hosted race's standings. In a public race they are last."""
    race = lock_race(race)
    racer = racer_in(race, player)
    if racer is None or racer.gone or race.state == State.FINISHED:
        return
    if race.current is None:
        racer.delete()
    elif not (race.is_public and has_won(racer, race.current)):
        _dismiss(race, racer, Racer.Gone.LEFT)


@transaction.atomic
def remove_racer(race: Race, player: Player | None, racer_id: int) -> None:
    race, host = lock_as_host(race, player)
    if racer_id == host.pk or (racer_id < host.pk and not race.starts_at):
        raise NotAllowed(_("A host can remove only those who came after them."))
    if race.state == State.FINISHED:
        raise Illegal(_("This race has finished."))
    if racer := race.racers.filter(pk=racer_id).first():
        _dismiss(race, racer, Racer.Gone.REMOVED)


@transaction.atomic
def restore_racer(race: Race, player: Player | None, racer_id: int) -> None:
    """Undo a removal, with all that they had played. It may have been what ended the race."""
    race, _host = lock_as_host(race, player)
    if not (racer := removed_from(race).filter(pk=racer_id).first()):
        return
    if race.state != State.FINISHED and _is_full(race):
        raise Illegal(_full())
    racer.gone, racer.out_of = "", None
    racer.save(update_fields=["gone", "out_of"])
    if race.is_settled:
        store_places(race)


def removed_from(race: Race) -> QuerySet[Racer]:
    """Those whom the host may let back in."""
    removed = listed(race.racers.filter(gone=Racer.Gone.REMOVED))
    return _still_members(race, removed)


def _still_members(race: Race, racers: QuerySet[Racer]) -> QuerySet[Racer]:
    return (
        racers.filter(player__user__memberships__group=race.group_id) if race.group_id else racers
    )


def renamable(race: Race, player: Player | None, racers: list[Racer]) -> list[Racer]:
    """The guests whose nicknames this player may remove."""
    guests = [each for each in racers if each.player_id and each.username is None]
    if not guests or oversees(player, race):
        return guests
    racer = racer_in(race, player)
    if racer is None or not is_in_charge(race, racer, racers):
        return []
    return [each for each in guests if each.pk > racer.pk]


@transaction.atomic
def remove_nickname(race: Race, player: Player | None, racer_id: int) -> None:
    race = lock_race(race)
    guests = {each.pk: each for each in renamable(race, player, racers_of(race))}
    if racer_id not in guests:
        raise only_the_host()
    replace_nickname(guests[racer_id])


def _dismiss(race: Race, racer: Racer, why: Racer.Gone) -> None:
    racer.gone, racer.out_of = why, race.current
    racer.save(update_fields=["gone", "out_of"])
    end_if_all_done_soon(race.current_id)


@transaction.atomic
def set_rules(race: Race, player: Player | None, *, level: str, rounds: int, seconds: int) -> None:
    race, _host = lock_as_host(race, player)
    if race.current:
        raise Illegal(_("The race has already started."))
    race.level, race.round_count, race.seconds = level, rounds, seconds
    race.save(update_fields=["level", "round_count", "seconds"])


@transaction.atomic
def set_locked(race: Race, player: Player | None, is_locked: bool) -> None:
    race, _host = lock_as_host(race, player)
    race.is_locked = is_locked
    race.save(update_fields=["is_locked"])


@transaction.atomic
def set_host_plays(race: Race, player: Player | None, plays: bool) -> None:
    race, host = lock_as_host(race, player)
    if race.current:
        raise Illegal(_("The race has already started."))
    if plays and not host.plays and _is_full(race):
        raise Illegal(_full())
    host.plays = plays
    host.save(update_fields=["plays"])


@transaction.atomic
def finish_early(race: Race, player: Player | None) -> None:
    """Between rounds, make the one just played the last."""
    race, _host = lock_as_host(race, player)
    if race.state == State.BETWEEN:
        race.drop_later_rounds()


@transaction.atomic
def open_rematch(race: Race, player: Player | None) -> Race:
    """A lobby with the same rules, for those who are still there. A race has only one."""
    race, host = lock_as_host(race, player)
    if race.state != State.FINISHED:
        raise Illegal(_("This race has not finished yet."))
    if race.rematch:
        return race.rematch
    race.rematch = rematch = add_race(
        level=race.level,
        title=race.title,
        round_count=race.round_count + race.rounds_dropped,
        seconds=race.seconds,
        group_id=race.group_id,
        members_only=race.members_only,
        is_locked=race.is_locked,
    )
    race.save(update_fields=["rematch"])
    there = _still_members(race, listed(race.racers.filter(present() | Q(pk=host.pk))))
    Racer.objects.bulk_create(
        Racer(
            race=rematch,
            player_id=each.player_id,
            nickname=each.nickname,
            plays=each.plays or each != host,
            gone=each.gone,
        )
        for each in (
            *sorted(there, key=lambda each: each != host),
            *race.racers.filter(gone=Racer.Gone.REMOVED),
        )
    )
    return rematch
