"""Spending from settings.ACCOUNT_LIMITS, which Postgres counts, so that they always hold.

One statement counts an attempt. allauth's own counter takes a lock, and refuses whoever has not
got it within a second, which befalls a class that signs up together.
"""

import math
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.conf import settings
from django.db import connection
from django.db.models import IntegerField
from django.db.models.functions import Cast
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from limits import RateLimitItem, parse

from accordion_site.stack.models import CacheEntry
from accounts.models import User
from common.limits import client_address, too_many

View = Callable[..., HttpResponse]

_COUNT = f"""
    INSERT INTO {CacheEntry._meta.db_table} AS old (cache_key, value, expires)
    VALUES (%(key)s, '1', %(expires)s)
    ON CONFLICT (cache_key) DO UPDATE SET
        value = CASE WHEN old.expires > %(now)s THEN (old.value::int + 1)::text ELSE '1' END,
        expires = CASE WHEN old.expires > %(now)s THEN old.expires ELSE %(expires)s END
    RETURNING value::int, expires
"""


def spend_attempt(request: HttpRequest, name: str, target: User | str | None = None) -> None:
    """Count one attempt, or raise Limited. Without a target, only the address is counted."""
    now = timezone.now()
    for key, rate in _counters(request, name, target).items():
        expires = now + timedelta(seconds=rate.get_expiry())
        with connection.cursor() as cursor:
            cursor.execute(_COUNT, {"key": key, "now": now, "expires": expires})
            count, lifts_at = cursor.fetchone()
        if count > rate.amount:
            raise too_many(math.ceil((lifts_at - now).total_seconds()))


def refund_attempt(request: HttpRequest, name: str, target: User | str) -> None:
    counters = CacheEntry.objects.filter(cache_key__in=_counters(request, name, target))
    counters.update(value=Cast("value", IntegerField()) - 1)


def limited(name: str, view: View) -> View:
    """Count each POST to the view against its address."""

    @wraps(view)
    def counted(request: HttpRequest, **address: Any) -> HttpResponse:
        if request.method == "POST":
            spend_attempt(request, name)
        return view(request, **address)

    return counted


def _counters(
    request: HttpRequest, name: str, target: User | str | None
) -> dict[str, RateLimitItem]:
    # Guesses are counted against the password that was guessed at, so a reset lifts the block.
    aim = f"{target.pk} {target.password}" if isinstance(target, User) else target
    address = client_address(request)
    whose = {"address": address}
    if aim:
        whose |= {"target": aim, "target_at_address": f"{aim} at {address}"}
    return {
        f"attempts:{name}:{per}:{salted_hmac(__name__, whose[per]).hexdigest()}": parse(rate)
        for per, rate in settings.ACCOUNT_LIMITS[name].items()
        if per in whose
    }
