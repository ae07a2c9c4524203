"""Rate limits, by the names in settings.RATE_LIMITS and settings.GUESS_LIMITS.

Each process counts the first kind in its own memory, which costs a move no round trip. Postgres
counts the second, so that they hold across processes, hosts and restarts.
"""

import math
import threading
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cache, wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.core.cache.backends.locmem import LocMemCache
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import ngettext
from limits import parse

from common.refusals import Limited
from common.visitors import client_address, visitor_key

View = Callable[..., HttpResponse]
Target = AbstractBaseUser | str | None

memory = LocMemCache("limits", {"OPTIONS": {"MAX_ENTRIES": 100_000}})
_memory_lock = threading.Lock()
_rate = cache(parse)

_COUNT = """
    INSERT INTO common_limitcount AS old (key, count, lifts_at)
    VALUES (%(key)s, %(uses)s, %(lifts_at)s)
    ON CONFLICT (key) DO UPDATE SET
        count = %(uses)s + CASE WHEN old.lifts_at > %(now)s THEN old.count ELSE 0 END,
        lifts_at = CASE WHEN old.lifts_at > %(now)s THEN old.lifts_at ELSE %(lifts_at)s END
    RETURNING count, lifts_at
"""


def spend(request: HttpRequest, name: str, target: Target = None, *, uses: int = 1) -> None:
    """Count a use, or raise Limited. Call it before the request's player is created.

    The target is the account or the text that a guess is aimed at.
    """
    is_guess = name in settings.GUESS_LIMITS
    rates = (settings.GUESS_LIMITS if is_guess else settings.RATE_LIMITS)[name]
    count_in_store = _count_in_postgres if is_guess else _count_in_memory
    if "player" in rates and not visitor_key(request):
        # Otherwise dropping the cookie would be a way round every limit on a player.
        spend(request, "new_guest")
    now = timezone.now()
    for per, text in rates.items():
        if whose := _whose(request, per, target):
            rate = _rate(text)
            period = timedelta(seconds=rate.get_expiry())
            count, lifts_at = count_in_store(f"{name}:{per}:{whose}", uses, now, period)
            if uses > 0 and count > rate.amount:
                raise _too_many(lifts_at - now)


def refund(request: HttpRequest, name: str, target: Target = None) -> None:
    """Take back a guess that was right. Counting it first leaves parallel guessing no gain."""
    spend(request, name, target, uses=-1)


def limited(name: str, view: View) -> View:
    """Count each POST to the view."""

    @wraps(view)
    def counted(request: HttpRequest, **address: Any) -> HttpResponse:
        if request.method == "POST":
            spend(request, name)
        return view(request, **address)

    return counted


def _whose(request: HttpRequest, per: str, target: Target) -> str | None:
    if per == "player":
        return visitor_key(request)
    if per == "address":
        return client_address(request)
    # Guesses are counted against the password that was guessed at, so a reset lifts the block.
    aim = f"{target.pk} {target.password}" if isinstance(target, AbstractBaseUser) else target
    return aim if per == "target" else aim and f"{aim} at {client_address(request)}"


def _count_in_memory(key: str, uses: int, now: datetime, period: timedelta) -> tuple[int, datetime]:
    with _memory_lock:
        count, lifts_at = memory.get(key, (0, now + period))
        memory.set(key, (count + uses, lifts_at), (lifts_at - now).total_seconds())
    return count + uses, lifts_at


def _count_in_postgres(
    key: str, uses: int, now: datetime, period: timedelta
) -> tuple[int, datetime]:
    # The key holds an address or a name, and neither may be stored readably.
    digest = salted_hmac("limits", key).hexdigest()
    with connection.cursor() as cursor:
        cursor.execute(_COUNT, {"key": digest, "uses": uses, "now": now, "lifts_at": now + period})
        count, lifts_at = cursor.fetchone()
    return count, lifts_at


def _too_many(wait: timedelta) -> Limited:
    seconds = max(math.ceil(wait.total_seconds()), 1)
    minutes = math.ceil(seconds / 60)
    message = ngettext(
        "That is too many, too quickly. Try again in a minute.",
        "That is too many, too quickly. Try again in %(minutes)d minutes.",
        minutes,
    )
    return Limited(message % {"minutes": minutes}, seconds)
