"""Events: races with a start time, which need no host."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from common.refusals import Illegal, Malformed, NotFound, Unavailable
from game.play.models import Player
from game.races.access import find_race, lock_as_host, lock_race
from game.races.models import Race, State
from game.races.presence import present
from game.races.rounds import LONGEST_COUNTDOWN, add_round, countdown_for, end_if_all_done
from game.races.signals import event_opened

FURTHEST_AHEAD = timedelta(days=366)
# The call to join goes out so long before the start. Anyone who has the link may join sooner.
CALL = timedelta(minutes=10)
# So long does a round wait for its first player, or for the end of an outage.
LATEST = timedelta(minutes=10)
# A countdown may be this much short, so that the cards come on the second although pages poll.
_SLACK = timedelta(seconds=2)


def require_coming(starts_at: datetime) -> None:
    if not timedelta() < starts_at - timezone.now() <= FURTHEST_AHEAD:
        raise Malformed(_("Choose a start in the future, within a year."))


def advance(race: Race) -> Race | None:
    """Do what the clock asks of a race, and return it as it then stands, or None if it is gone.

    Every visit, pulse and worker calls this, so a race depends on no one of them.
    """
    if race.current_id and race.state == State.PLAYING:
        return find_race(race.code) if end_if_all_done(race.current_id) else race
    due = race.next_round_at
    if due is None or timezone.now() < due - LONGEST_COUNTDOWN:
        return race
    # The race may just have been deleted. Without a deal, the next call tries again.
    with suppress(NotFound, Unavailable):
        _start_due_round(race)
    return find_race(race.code)


@transaction.atomic
def _start_due_round(race: Race) -> None:
    race = lock_race(race)
    if (due := race.next_round_at) is None:
        return
    left = due - timezone.now()
    if left < -LATEST:
        if race.current:
            race.drop_later_rounds()
        else:
            race.delete()
    elif players := race.racers.filter(present(), plays=True).count():
        countdown = countdown_for(players)
        if left <= countdown:
            add_round(race, max(left, countdown - _SLACK))


def run_events() -> None:
    """The workers' part: announce the events that are near, and move on those with no open page."""
    near = Race.objects.filter(is_settled=False, starts_at__lte=timezone.now() + CALL)
    for race in filter(None, map(advance, near.select_related("current"))):
        if not race.is_announced and race.state != State.FINISHED:
            with transaction.atomic():
                if near.filter(pk=race.pk, is_announced=False).update(is_announced=True):
                    event_opened.send(Race, event=race)


@transaction.atomic
def cancel_event(race: Race, player: Player | None) -> None:
    race, _host = lock_as_host(race, player)
    if race.current or not race.starts_at:
        raise Illegal(_("The race has already started."))
    race.delete()
