"""Not missing an event: a calendar file, or a push message shortly before."""

import math
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from common.calendars import Appointment
from game.play.models import Player
from game.push.messages import Notification, push_to_player
from game.races.access import require_racer
from game.races.models import PAUSE, Race, Racer, Weekly

BEFORE = timedelta(minutes=5)
WEEKS_AHEAD = 26
_CHALLENGE_MINUTES = 10


def set_reminder(race: Race, player: Player | None, is_wanted: bool) -> None:
    racer = require_racer(race, player)
    Racer.objects.filter(pk=racer.pk).update(wants_reminder=is_wanted)


def awaits_reminder(player: Player) -> bool:
    return player.racer_set.filter(wants_reminder=True, race__starts_at__gt=timezone.now()).exists()


@transaction.atomic
def send_reminders() -> None:
    """One that an outage has delayed past the start is not sent."""
    now = timezone.now()
    near = Race.objects.filter(is_settled=False, starts_at__range=(now, now + BEFORE))
    due = Racer.objects.filter(race__in=near, wants_reminder=True, gone="").select_related("race")
    for racer in due.select_for_update(skip_locked=True, of=["self"]):
        racer.wants_reminder = False
        racer.save(update_fields=["wants_reminder"])
        assert racer.player
        push_to_player(racer.player, partial(_notification, racer.race), BEFORE)


def _notification(race: Race) -> Notification:
    return Notification(race.name, _("It starts in a few minutes."), race.invitation)


def race_appointment(race: Race, url: str) -> Appointment:
    assert race.starts_at
    return Appointment(f"race-{race.code}", race.name, url, race.starts_at, _minutes(race), BEFORE)


def weekly_appointments(weekly: Weekly, url: str) -> list[Appointment]:
    """Each week on its own, because a rule in UTC would not follow a change of clocks."""
    minutes = _minutes(weekly) if weekly.kind == Weekly.Kind.RACE else _CHALLENGE_MINUTES
    appointments, start = [], timezone.now()
    for _week in range(WEEKS_AHEAD):
        start = weekly.first_after(max(start, weekly.next_at - timedelta(seconds=1)))
        key = f"weekly-{weekly.pk}-{start:%Y%m%d}"
        appointments.append(Appointment(key, weekly.title, url, start, minutes, BEFORE))
    return appointments


def _minutes(rules: Race | Weekly) -> int:
    return math.ceil(rules.round_count * (rules.seconds + PAUSE.total_seconds()) / 60)
