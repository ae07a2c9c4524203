"""Scheduling an event, stopping a weekly one, and their calendar files."""

from datetime import datetime
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.groups import groups_of
from accounts.models import Group
from common.addresses import shareable_url
from common.calendars import calendar_response
from common.form_keys import once_per_form
from common.limits import spend
from common.refusals import NotFound, Refusal
from game.play.players import ensure_player, find_player
from game.races import challenges, lobbies, reminders, weeklies
from game.races.events import require_coming
from game.races.forms import EVERYONE, NewEventForm, choices_for, read_form
from game.races.models import Weekly
from game.races.names import last_nickname, typed_or_generated
from game.races.views.members import offers_sign_in
from game.races.visits import visit_race


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@once_per_form
def schedule(request: HttpRequest) -> HttpResponse:
    problem = None
    if request.method == "POST":
        try:
            return redirect(_schedule(request))
        except Refusal as refusal:
            problem = refusal
    groups = list(groups_of(request.user))
    usual = {
        "name": last_nickname(find_player(request)),
        "group": request.GET.get("group", ""),
        "zone": timezone.get_default_timezone_name(),
    }
    context = choices_for() | {
        "asked": challenges.DEFAULTS | lobbies.DEFAULTS | usual | request.POST.dict(),
        "groups": {group.code: group.name for group in groups},
        "may_list": weeklies.manages(request.user, None),
        "may_repeat": any(weeklies.manages(request.user, group) for group in [None, *groups]),
        "problem": problem,
    }
    return render(
        request, "races/schedule.html", context, status=problem.status if problem else 200
    )


def _schedule(request: HttpRequest) -> str:
    spend(request, "new_race")
    asked = read_form(NewEventForm(request.POST))
    start = datetime.combine(asked["day"], asked["time"], asked["zone"])
    require_coming(start)
    is_listed = asked["group"] == EVERYONE
    group = "" if is_listed else asked["group"]
    rules: dict[str, Any] = {name: asked[name] for name in ("title", "level", "seconds")}
    if asked["weekly"]:
        if not (group or is_listed):
            raise weeklies.needs_a_group()
        rules |= {"round_count": asked["rounds"], "kind": asked["weekly"]}
        rules["hours"] = asked["hours"] or challenges.DEFAULTS["hours"]
        return _home_of(weeklies.create_weekly(request.user, group, start, **rules).group)
    if not request.user.is_authenticated:
        rules["name"] = typed_or_generated(asked["name"])
    rules |= {"rounds": asked["rounds"], "starts_at": start, "is_listed": is_listed}
    return lobbies.create_race(ensure_player(request), group=group, **rules).get_absolute_url()


def _home_of(group: Group | None) -> str:
    """The page that lists a group's events, or the public ones."""
    return (reverse("group", args=[group.code]) if group else reverse("races")) + "#events"


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@once_per_form
def stop_weekly(request: HttpRequest, weekly_id: int) -> HttpResponse:
    weekly = _find_weekly(request, weekly_id)
    weeklies.require_manager(request.user, weekly.group)
    if request.method != "POST":
        context = {"weekly": weekly, "back": _home_of(weekly.group)}
        return render(request, "races/stop_weekly.html", context)
    weeklies.stop_weekly(request.user, weekly)
    messages.success(request, _("It will not come again."))
    return redirect(_home_of(weekly.group))


@require_safe
@never_cache
@offers_sign_in
def race_calendar(request: HttpRequest, code: str) -> HttpResponse:
    race, _racer = visit_race(request, code)
    if race.starts_at is None:
        raise _no_such_event()
    url = shareable_url(request, race.invitation)
    return calendar_response([reminders.race_appointment(race, url)])


@require_safe
@never_cache
def weekly_calendar(request: HttpRequest, weekly_id: int) -> HttpResponse:
    weekly = _find_weekly(request, weekly_id)
    url = shareable_url(request, _home_of(weekly.group))
    return calendar_response(reminders.weekly_appointments(weekly, url))


def _find_weekly(request: HttpRequest, weekly_id: int) -> Weekly:
    weekly = Weekly.objects.filter(pk=weekly_id).first()
    if weekly is None or (weekly.group and weekly.group not in groups_of(request.user)):
        raise _no_such_event()
    return weekly


def _no_such_event() -> NotFound:
    return NotFound(_("Nothing like that is scheduled."))
