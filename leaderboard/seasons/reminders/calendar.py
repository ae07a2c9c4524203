"""A calendar feed with a reminder for each coming day. Its address holds all that it needs."""

from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from common.site_name import site_name
from game.deals.days import day_at
from game.history.numbers import first_day

DAYS_AHEAD = 60
_LINE_BYTES = 75
_ESCAPES = str.maketrans({"\\": "\\\\", ";": "\\;", ",": "\\,", "\n": "\\n"})


def calendar_text(hour: int, zone: ZoneInfo) -> str:
    return "".join(map(_folded, _lines(hour, zone)))


def _lines(hour: int, zone: ZoneInfo) -> Iterator[str]:
    """The events are in UTC, which calendars read alike across a change of clocks."""
    now, first, home = timezone.now(), first_day(), settings.PUBLIC_URL + reverse("home")
    yield from ("BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Accordion//Daily reminder//EN")
    yield f"X-WR-CALNAME:{site_name().translate(_ESCAPES)}"
    yield "REFRESH-INTERVAL;VALUE=DURATION:P1D"
    for ahead in range(DAYS_AHEAD):
        day = now.astimezone(zone).date() + timedelta(days=ahead)
        at = datetime.combine(day, time(hour), zone).astimezone(UTC)
        if day_at(at) < first:
            continue
        names = {"site": site_name(), "number": (day_at(at) - first).days + 1}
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
