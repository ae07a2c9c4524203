from datetime import time
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from common.calendars import calendar_response
from common.limits import spend
from common.refusals import Malformed
from common.site_name import site_name
from game.play.players import find_player
from game.push.protocol import public_key
from game.push.subscriptions import find_subscription, subscribe, unsubscribe
from game.races.reminders import awaits_reminder
from leaderboard.seasons.reminders.calendar import daily_appointments
from leaderboard.seasons.reminders.forms import USUAL_HOUR, PushForm, TimeForm, offered_zones
from leaderboard.seasons.reminders.push import set_reminder
from leaderboard.seasons.streaks import streak_of_player


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def choose(request: HttpRequest) -> HttpResponse:
    """The page's script posts its switch here. Its form asks for a calendar's address."""
    if request.method == "POST":
        return _switch(request)
    subscription = find_subscription(request)
    pushed_at = subscription.reminder_time if subscription else None
    chosen = {"hour": pushed_at.hour if pushed_at else USUAL_HOUR, "zone": settings.TIME_ZONE}
    context: dict[str, object] = {}
    if "hour" in request.GET:
        chosen = _read(TimeForm(request.GET))
        # A calendar fetches it with no cookie, so the address has to carry the language.
        query = chosen | {"lang": translation.get_language()}
        address = settings.PUBLIC_URL + reverse("reminder-feed", query=query)
        context = {"address": address, "webcal": f"webcal://{address.partition('://')[2]}"}
    context |= {
        "streak": streak_of_player(find_player(request)),
        "hours": [time(hour) for hour in range(24)],
        "zones": offered_zones(str(chosen["zone"])),
        "chosen": chosen,
        "is_subscribed": subscription is not None,
        "is_pushed": pushed_at is not None,
        "push_key": public_key(),
    }
    return render(request, "leaderboard/reminder.html", context)


def _switch(request: HttpRequest) -> HttpResponse:
    spend(request, "preferences")
    if "endpoint" in request.POST:
        asked = _read(PushForm(request.POST))
        subscription = subscribe(request, asked["endpoint"], asked["p256dh"], asked["auth"])
        set_reminder(subscription, asked["hour"], asked["zone"])
    elif (kept := find_subscription(request)) and awaits_reminder(kept.player):
        # An event's reminder still needs this browser.
        kept.reminder_time = kept.remind_at = None
        kept.save(update_fields=["reminder_time", "remind_at"])
    else:
        unsubscribe(request)
    return HttpResponse(status=204)


@require_safe
def feed(request: HttpRequest) -> HttpResponse:
    asked = _read(TimeForm({"hour": USUAL_HOUR, "zone": settings.TIME_ZONE, **request.GET.dict()}))
    language = request.GET.get("lang", "")
    is_spoken = language in dict(settings.LANGUAGES)
    with translation.override(language if is_spoken else translation.get_language()):
        appointments = daily_appointments(asked["hour"], ZoneInfo(asked["zone"]))
        return calendar_response(appointments, feed_name=site_name())


def _read(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise Malformed(_("A reminder needs an hour from 0 to 23 and a zone such as Europe/Paris."))
    return form.cleaned_data
