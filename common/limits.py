"""Spending from the rate limits in settings.RATE_LIMITS."""

import math
import time
from functools import cache
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.translation import ngettext
from limits import RateLimitItem, parse
from limits.storage import RedisStorage
from limits.strategies import FixedWindowRateLimiter

from common.breaker import breaker
from common.refusals import Limited

GUEST_KEY = "guest"
"""Where a session keeps the id of its guest."""
# What one home gets.
_IPV6_PREFIX = 64
_rate = cache(parse)


def spend(request: HttpRequest, name: str) -> None:
    """Count one use, or raise Limited. Call it before the request's player is created."""
    names, player = [name], None
    if request.user.is_authenticated:
        player = f"user {request.user.pk}"
    elif guest_id := request.session.get(GUEST_KEY):
        player = f"guest {guest_id}"
    else:
        # Otherwise dropping the cookie would be a way round every limit on a player.
        names.append("new_guest")

    def count() -> None:
        for limit in names:
            for per, rate in settings.RATE_LIMITS[limit].items():
                if whose := client_address(request) if per == "address" else player:
                    _hit(_rate(rate), limit, per, whose)

    # Play matters more than its limits.
    breaker(settings.REDIS_URL).call(count, otherwise=lambda: None)


def too_many(retry_after: int) -> Limited:
    minutes = math.ceil(retry_after / 60)
    message = ngettext(
        "That is too many, too quickly. Try again in a minute.",
        "That is too many, too quickly. Try again in %(minutes)d minutes.",
        minutes,
    )
    return Limited(message % {"minutes": minutes}, retry_after)


def client_address(request: HttpRequest) -> str:
    """Who connected to our outermost proxy, with IPv6 cut to the network that one home gets.

    Each proxy appends its peer to X-Forwarded-For. Whatever stands before that, the client wrote.
    """
    peer: str = request.META.get("REMOTE_ADDR", "")
    hops = [*request.META.get("HTTP_X_FORWARDED_FOR", "").split(","), peer]
    return _network(hops[-1 - settings.TRUSTED_PROXIES :][0]) or _network(peer) or peer


def _network(text: str) -> str | None:
    # Some proxies add the client's port.
    host, port = split_domain_port(text.strip())
    try:
        address = ip_address(host.strip("[]") if port else text.strip())
    except ValueError:
        return None
    if not isinstance(address, IPv6Address):
        return str(address)
    network = IPv6Network((int(address), _IPV6_PREFIX), strict=False)
    return str(address.ipv4_mapped or network.network_address)


def _hit(rate: RateLimitItem, *key: str) -> None:
    limiter = _limiter(settings.REDIS_URL)
    if not limiter.hit(rate, *key):
        lifts_at = limiter.get_window_stats(rate, *key).reset_time
        raise too_many(max(math.ceil(lifts_at - time.time()), 1))


@cache
def _limiter(url: str) -> FixedWindowRateLimiter:
    timeouts: Any = settings.CACHES["fast"]["OPTIONS"]
    return FixedWindowRateLimiter(RedisStorage(url, **timeouts))
