"""A calendar feed with a reminder for each coming day. Its address holds all that it needs."""

from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from common.calendars import Appointment
from common.site_name import site_name
from game.deals.days import day_at
from game.history.numbers import first_day

DAYS_AHEAD = 60


def daily_appointments(hour: int, zone: ZoneInfo) -> Iterator[Appointment]:
    now, first, home = timezone.now(), first_day(), settings.PUBLIC_URL + reverse("home")
    for ahead in range(DAYS_AHEAD):
        day = now.astimezone(zone).date() + timedelta(days=ahead)
        at = datetime.combine(day, time(hour), zone).astimezone(UTC)
        if day_at(at) >= first:
            names = {"site": site_name(), "number": (day_at(at) - first).days + 1}
            title = _("%(site)s daily #%(number)d") % names
            yield Appointment(f"{day}-{hour}", title, home, at, minutes=10)
