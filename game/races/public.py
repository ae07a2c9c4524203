"""Race now: one Sprint among whoever is there, or against a simulated rival."""

import random
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.profiles import profile_of
from common.refusals import Illegal
from game.play.models import Entry, Player
from game.races.access import lock_race, require_racer, require_unbanned
from game.races.lobbies import add_race
from game.races.models import Race, Racer, Strength
from game.races.names import generated_name
from game.races.presence import mark_present, present
from game.races.rivals import write_script
from game.races.rounds import COUNTDOWN, add_round
from game.rules import Level, Status

SECONDS = 120
MOST_RACERS = 8
# From the second player to the cards. More can join until the last moments.
GATHERING, LAST_CALL = timedelta(seconds=10), timedelta(seconds=3)
ALONE = timedelta(seconds=10)
_QUEUE_LOCK = 0x52414345


@transaction.atomic
def race_now(player: Player) -> Race:
    """The public race that they are still playing, or else the next to start."""
    require_unbanned(player)
    # There is no row to lock until someone waits, and two who come at once must meet.
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_QUEUE_LOCK])
    if race := _unfinished(player):
        return race
    race = _gathering(player) or add_race(
        level=Level.SPRINT, round_count=1, seconds=SECONDS, is_public=True
    )
    user_id = player.user_id
    is_named = user_id is not None and not profile_of(user_id).hidden
    race.racers.create(
        player=player,
        nickname="" if is_named else generated_name(race.racers.all()),
        is_rated=user_id is not None,
    )
    if race.current is None and race.racers.count() > 1:
        add_round(race, GATHERING)
    return race


def _unfinished(player: Player) -> Race | None:
    """Not a race that began without them, whose cards would come with the time half gone."""
    now, entered = timezone.now(), Entry.objects.filter(player=player).values("contest")
    running = Q(race__current=None) | Q(race__current__opens_at__gt=now)
    running |= Q(race__current__closes_at__gt=now, race__current__in=entered)
    won = Entry.objects.filter(player=player, game__status=Status.WON).values("contest")
    theirs = player.racer_set.filter(running, race__is_public=True, gone="", out_of=None)
    racer = theirs.exclude(race__current__in=won).first()
    if racer:
        mark_present(Racer.objects.filter(pk=racer.pk))
    return racer.race if racer else None


def _gathering(player: Player) -> Race | None:
    now = timezone.now()
    in_time = Q(current=None) | Q(current__opens_at__gt=now + LAST_CALL)
    races = Race.objects.filter(in_time, is_public=True, is_settled=False)
    for race in map(lock_race, races.exclude(racers__player=player).order_by("pk")):
        if race.current is None:
            race.racers.exclude(present()).delete()
        if not race.is_locked and race.racers.count() < MOST_RACERS:
            return race
    return None


@transaction.atomic
def race_simulated_rival(race: Race, player: Player | None, strength: Strength) -> None:
    """If a person has come meanwhile, the race is theirs."""
    race = lock_race(race)
    racer = require_racer(race, player)
    if not race.is_public:
        raise Illegal(_("Only a public race can have a simulated rival."))
    if race.current:
        return
    if timezone.now() - racer.joined_at < ALONE:
        raise Illegal(_("Someone may still come. Wait a few seconds more."))
    deal = add_round(race, COUNTDOWN).deal
    race.is_locked = True
    race.save(update_fields=["is_locked"])
    race.racers.create(
        nickname=_("Simulated rival"),
        strength=strength,
        script=write_script(deal, strength, race.seconds, random.Random()),
    )
