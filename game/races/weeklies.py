"""Events that come back every week."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.groups import Visitor, get_own_group, owner_of
from accounts.locks import lock_groups
from accounts.models import Group
from common.refusals import Illegal, NotAllowed, Unavailable
from game.races.challenges import add_challenge
from game.races.events import require_coming
from game.races.lobbies import add_race
from game.races.models import Challenge, Race, Weekly
from game.races.signals import event_opened

MOST_WEEKLIES = 7
MOST_LISTED = 20
# A challenge lasts an hour at least, so it can begin later after an outage than a race can.
LATEST_CHALLENGE = timedelta(minutes=45)


@transaction.atomic
def create_weekly(user: Visitor, group_code: str, first: datetime, **rules: Any) -> Weekly:
    """`first` is in the zone whose clocks it keeps to. Without a group it is public."""
    group = get_own_group(user, group_code) if group_code else None
    require_manager(user, group)
    require_coming(first)
    if group:
        lock_groups(Group.objects.filter(pk=group.pk))
        if Weekly.objects.filter(group=group).count() >= MOST_WEEKLIES:
            too_many = _("A group can have %(most)d weekly games. Stop one first.")
            raise Illegal(too_many % {"most": MOST_WEEKLIES})
    weekly = Weekly(
        group=group, weekday=first.weekday(), time=first.time(), zone=str(first.tzinfo), **rules
    )
    schedule_next(weekly, first - timedelta(days=1))
    return weekly


@transaction.atomic
def stop_weekly(user: Visitor, weekly: Weekly) -> None:
    """What has begun is played to its end."""
    require_manager(user, weekly.group)
    list(Weekly.objects.select_for_update().filter(pk=weekly.pk))
    coming = Race.objects.filter(weekly=weekly, current=None).select_for_update(of=["self"])
    Race.objects.filter(pk__in=[race.pk for race in coming]).delete()
    weekly.delete()


def manages(user: Visitor, group: Group | None) -> bool:
    """Whether the user decides on a group's weekly events or, with no group, on public ones."""
    return owner_of(group) == user.pk if group else getattr(user, "is_superuser", False)


def require_manager(user: Visitor, group: Group | None) -> None:
    if not manages(user, group):
        if group:
            raise NotAllowed(_("Only the group's owner can do that."))
        raise needs_a_group()


def needs_a_group() -> NotAllowed:
    return NotAllowed(_("To repeat it every week, choose a group that you own."))


def repeat_weeklies() -> None:
    """Open each challenge that is due, and make next week's race once this week's is due."""
    due = Weekly.objects.filter(next_at__lte=timezone.now())
    for pk in due.values_list("pk", flat=True):
        # Without a deal, the next call tries again.
        with suppress(Unavailable), transaction.atomic():
            if weekly := due.select_for_update(skip_locked=True).filter(pk=pk).first():
                _repeat(weekly)


def _repeat(weekly: Weekly) -> None:
    now = timezone.now()
    start = weekly.first_after(now - LATEST_CHALLENGE)
    if weekly.kind == Weekly.Kind.CHALLENGE and start <= now:
        closes_at = start + timedelta(hours=weekly.hours)
        challenge = add_challenge(weekly.level, closes_at, **_inherited(weekly))
        event_opened.send(Challenge, event=challenge)
    schedule_next(weekly, now)


def schedule_next(weekly: Weekly, after: datetime) -> None:
    """Save it with its next start. A race is made at once, so that it has a link and a lobby."""
    weekly.next_at = weekly.first_after(after)
    weekly.save()
    if weekly.kind == Weekly.Kind.RACE:
        rules = {"level": weekly.level, "round_count": weekly.round_count}
        add_race(starts_at=weekly.next_at, seconds=weekly.seconds, **rules, **_inherited(weekly))


def _inherited(weekly: Weekly) -> dict[str, Any]:
    return {
        "weekly": weekly,
        "title": weekly.title,
        "group": weekly.group,
        "members_only": weekly.group is not None,
        "is_listed": weekly.group is None,
    }


def coming_events(group: Group | None) -> dict[str, Any]:
    """What races/_events.html lists: a group's events or, with no group, the public ones."""
    whose = Q(group=group) if group else Q(is_listed=True)
    races = Race.objects.filter(whose, is_settled=False).exclude(starts_at=None)
    open_now = Challenge.objects.filter(whose, is_settled=False, closes_at__gt=timezone.now())
    return {
        "event_races": races.select_related("current").order_by("starts_at")[:MOST_LISTED],
        "event_challenges": open_now.exclude(weekly=None).order_by("closes_at"),
        "weeklies": Weekly.objects.filter(group=group).order_by("next_at"),
    }
