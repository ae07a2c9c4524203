"""Calendar files, by RFC 5545. Times are in UTC, which all read alike across a change of clocks."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from urllib.parse import urlsplit

from django.http import HttpResponse
from django.utils import timezone

_LINE_BYTES = 75
_ESCAPES = str.maketrans({"\\": "\\\\", ";": "\\;", ",": "\\,", "\n": "\\n"})


class Appointment(NamedTuple):
    key: str
    """Tells a calendar that this is the same appointment as before."""
    title: str
    url: str
    starts_at: datetime
    minutes: int
    alarm_before: timedelta = timedelta()


def calendar_response(appointments: Iterable[Appointment], feed_name: str = "") -> HttpResponse:
    """With a name it is a feed to subscribe to. Without, it adds to the reader's own calendar."""
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Accordion//Calendar//EN"]
    if feed_name:
        lines += [f"X-WR-CALNAME:{feed_name.translate(_ESCAPES)}"]
        lines += ["REFRESH-INTERVAL;VALUE=DURATION:P1D"]
    lines += [line for each in appointments for line in _event(each)]
    text = "".join(map(_folded, [*lines, "END:VCALENDAR"]))
    return HttpResponse(text, content_type="text/calendar; charset=utf-8")


def _event(appointment: Appointment) -> Iterator[str]:
    title, before = appointment.title.translate(_ESCAPES), appointment.alarm_before
    yield from (
        "BEGIN:VEVENT",
        f"UID:{appointment.key}@{urlsplit(appointment.url).hostname}",
        f"DTSTAMP:{timezone.now():%Y%m%dT%H%M%SZ}",
        f"DTSTART:{appointment.starts_at.astimezone(UTC):%Y%m%dT%H%M%SZ}",
        f"DURATION:PT{appointment.minutes}M",
        f"SUMMARY:{title}",
        f"DESCRIPTION:{appointment.url.translate(_ESCAPES)}",
        f"URL:{appointment.url}",
        "TRANSP:TRANSPARENT",
        "BEGIN:VALARM",
        "ACTION:DISPLAY",
        f"DESCRIPTION:{title}",
        f"TRIGGER:{'-' if before else ''}PT{before.total_seconds():.0f}S",
        "END:VALARM",
        "END:VEVENT",
    )


def _folded(line: str) -> str:
    """The format limits a line's bytes. A longer one goes on after a break and a space."""
    parts = [""]
    for character in line:
        if len((parts[-1] + character).encode()) > _LINE_BYTES:
            parts.append(" ")
        parts[-1] += character
    return "\r\n".join([*parts, ""])
