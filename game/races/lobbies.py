"""Making a hosted race, and its people's coming and going."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from common.refusals import Illegal, NotAllowed
from game.play.models import Player
from game.races.access import (
    group_fields,
    lock_as_host,
    lock_race,
    racer_in,
    racers_of,
    require_unbanned,
)
from game.races.codes import new_race_code
from game.races.models import MOST_PLAYERS, Race, Racer, State
from game.races.names import nickname_for
from game.races.rounds import end_if_all_done_soon, has_won
from game.rules import Level

DEFAULTS: dict[str, Any] = {"level": Level.SPRINT.value, "rounds": 3, "seconds": 120}


def add_race(**fields: object) -> Race:
    while True:
        race, is_new = Race.objects.get_or_create(code=new_race_code(), defaults=fields)
        if is_new:
            return race


@transaction.atomic
def create_race(
    player: Player, *, level: str, rounds: int, seconds: int, name: str = "", group: str = ""
) -> Race:
    require_unbanned(player)
    race = add_race(level=level, round_count=rounds, seconds=seconds, **group_fields(player, group))
    race.racers.create(player=player, nickname=nickname_for(player, name, race.racers.all()))
    return race


def why_closed(race: Race, racer: Racer | None) -> str:
    """Why someone cannot join, or come back. It is empty if they can."""
    if racer and racer.gone == Racer.Gone.REMOVED:
        return _("The host has removed you from this race.")
    if race.state == State.FINISHED:
        return _("This race has finished.")
    if race.is_public:
        return _("A public race cannot be joined by its code. Choose Race now.")
    if race.is_locked and not racer:
        return _("The host has locked this race.")
    if race.racers.filter(plays=True, gone="").count() >= MOST_PLAYERS:
        return _("This race is full: it holds %(most)d players.") % {"most": MOST_PLAYERS}
    return ""


@transaction.atomic
def join_race(race: Race, player: Player, name: str = "") -> Racer:
    """Add the player, in mid-round with the time that is left. Joining again changes nothing."""
    race = lock_race(race)
    racer = racer_in(race, player)
    if racer and not racer.gone:
        return racer
    race.require_admitted(player.user_id)
    require_unbanned(player)
    if reason := why_closed(race, racer):
        raise NotAllowed(reason)
    if racer is None:
        nickname = nickname_for(player, name, race.racers.all())
        return race.racers.create(player=player, nickname=nickname)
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
    if racer_id <= host.pk:
        raise NotAllowed(_("A host can remove only those who came after them."))
    if race.state == State.FINISHED:
        raise Illegal(_("This race has finished."))
    if racer := race.racers.filter(pk=racer_id).first():
        _dismiss(race, racer, Racer.Gone.REMOVED)


def _dismiss(race: Race, racer: Racer, why: Racer.Gone) -> None:
    racer.gone, racer.out_of = why, race.current
    racer.save(update_fields=["gone", "out_of"])
    end_if_all_done_soon(race.current_id)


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
    if plays and race.racers.filter(plays=True, gone="").exclude(pk=host.pk)[MOST_PLAYERS - 1 :]:
        raise Illegal(_("This race is full: it holds %(most)d players.") % {"most": MOST_PLAYERS})
    host.plays = plays
    host.save(update_fields=["plays"])


@transaction.atomic
def finish_early(race: Race, player: Player | None) -> None:
    """Between rounds, make the one just played the last."""
    race, _host = lock_as_host(race, player)
    if race.state == State.BETWEEN:
        race.round_count = race.round_number
        race.save(update_fields=["round_count"])


@transaction.atomic
def open_rematch(race: Race, player: Player | None) -> Race:
    """A lobby with the same rules and the same people. A race has only one."""
    race, host = lock_as_host(race, player)
    if race.state != State.FINISHED:
        raise Illegal(_("This race has not finished yet."))
    if race.rematch:
        return race.rematch
    race.rematch = rematch = add_race(
        level=race.level,
        round_count=race.round_count,
        seconds=race.seconds,
        group_id=race.group_id,
        members_only=race.members_only,
        is_locked=race.is_locked,
    )
    race.save(update_fields=["rematch"])
    others = [each for each in racers_of(race) if each != host and not each.gone]
    Racer.objects.bulk_create(
        Racer(
            race=rematch,
            player_id=each.player_id,
            nickname=each.nickname,
            plays=each.plays or each != host,
            gone=each.gone,
        )
        for each in (host, *others, *race.racers.filter(gone=Racer.Gone.REMOVED))
    )
    return rematch
