"""A calendar feed with a reminder for each coming day. Its address holds all that it needs."""

from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta
from functools import cache
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import time_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from common.refusals import Malformed
from common.site_name import site_name
from game.history.numbers import first_day
from game.play.players import find_player
from leaderboard.seasons.glance import glance_at_today

DAYS_AHEAD = 60
USUAL = {"hour": "8", "zone": "UTC"}
_LINE_BYTES = 75
_ESCAPES = str.maketrans({"\\": "\\\\", ";": "\\;", ",": "\\,", "\n": "\\n"})


def _hours() -> list[tuple[int, str]]:
    return [(hour, time_format(time(hour), _("H:i"))) for hour in range(24)]


@cache
def _zones() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted(available_timezones())]


class ReminderForm(forms.Form):
    hour = forms.TypedChoiceField(label=gettext_lazy("Hour"), choices=_hours, coerce=int)
    zone = forms.ChoiceField(label=gettext_lazy("Time zone"), choices=_zones)


@require_safe
@never_cache
def choose(request: HttpRequest) -> HttpResponse:
    form = ReminderForm(request.GET if "hour" in request.GET else None, initial=USUAL)
    streak = glance_at_today(find_player(request)).streak
    context: dict[str, object] = {"form": form, "streak": streak}
    if form.is_valid():
        address = settings.PUBLIC_URL + reverse("reminder-feed", query=form.cleaned_data)
        context |= {"address": address, "webcal": f"webcal://{address.partition('://')[2]}"}
    return render(request, "leaderboard/reminder.html", context, status=400 if form.errors else 200)


@require_safe
def feed(request: HttpRequest) -> HttpResponse:
    form = ReminderForm(USUAL | request.GET.dict())
    if not form.is_valid():
        raise Malformed(_("A reminder needs an hour from 0 to 23 and a zone such as Europe/Paris."))
    lines = _calendar(form.cleaned_data["hour"], ZoneInfo(form.cleaned_data["zone"]))
    return HttpResponse("".join(map(_folded, lines)), content_type="text/calendar; charset=utf-8")


def _calendar(hour: int, zone: ZoneInfo) -> Iterator[str]:
    """The feed. Its events are in UTC, which calendars read alike across a change of clocks."""
    now, first, home = timezone.now(), first_day(), settings.PUBLIC_URL + reverse("home")
    yield from ("BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Accordion//Daily reminder//EN")
    yield f"X-WR-CALNAME:{site_name().translate(_ESCAPES)}"
    yield "REFRESH-INTERVAL;VALUE=DURATION:P1D"
    for ahead in range(DAYS_AHEAD):
        day = now.astimezone(zone).date() + timedelta(days=ahead)
        at = datetime.combine(day, time(hour), zone).astimezone(UTC)
        if at.date() < first:
            continue
        names = {"site": site_name(), "number": (at.date() - first).days + 1}
        title = _("%(site)s daily #%(number)d") % names
        yield from (
            "BEGIN:VEVENT",
            f"UID:{day}-{hour}@{urlsplit(home).hostname}",
            f"DTSTAMP:{now:%Y%m%dT%H%M%SZ}",
            f"DTSTART:{at:%Y%m%dT%H%M%SZ}",
            "DURATION:PT10M",
            f"SUMMARY:{title.translate(_ESCAPES)}",
            f"DESCRIPTION:{home.translate(_ESCAPES)}",
            f"URL:{home}",
            "TRANSP:TRANSPARENT",
            "BEGIN:VALARM",
            "ACTION:DISPLAY",
            f"DESCRIPTION:{title.translate(_ESCAPES)}",
            "TRIGGER:PT0S",
            "END:VALARM",
            "END:VEVENT",
        )
    yield "END:VCALENDAR"


def _folded(line: str) -> str:
    """The format limits a line's bytes. A longer one goes on after a break and a space."""
    parts = [""]
    for character in line:
        if len((parts[-1] + character).encode()) > _LINE_BYTES:
            parts.append(" ")
        parts[-1] += character
    return "\r\n".join([*parts, ""])
