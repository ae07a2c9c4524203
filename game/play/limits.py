"""Spending from the rate limits in settings.RATE_LIMITS."""

import math
import time
from functools import cache
from typing import Any

from allauth.core.internal.httpkit import clean_client_ip
from allauth.core.internal.ratelimit import Rate, parse_rates, truncate_ip
from django.conf import settings
from django.http import HttpRequest
from limits import RateLimitItemPerSecond
from limits.storage import RedisStorage
from limits.strategies import FixedWindowRateLimiter
from redis import RedisError

from game.play.players import find_player


class Limited(Exception):
    def __init__(self, retry_after: int) -> None:
        wait = "a minute" if retry_after <= 60 else f"{math.ceil(retry_after / 60)} minutes"
        super().__init__(f"That is too many, too quickly. Try again in {wait}.")
        self.retry_after = retry_after


def spend(request: HttpRequest, name: str) -> None:
    """Count one use, or raise Limited. Call it before the request's player is created."""
    whose = {"ip": client_address(request)}
    names = [name]
    if request.user.is_authenticated:
        whose["player"] = f"user {request.user.pk}"
    elif guest := find_player(request):
        whose["player"] = f"guest {guest.pk}"
    else:
        # Otherwise dropping the cookie would be a way round every limit on a player.
        names.append("new_guest")
    try:
        for limit in names:
            for rate in parse_rates(settings.RATE_LIMITS[limit]):
                if rate.per in whose:
                    _hit(rate, limit, rate.per, whose[rate.per])
    except RedisError:
        return  # Play matters more than its limits.


def client_address(request: HttpRequest) -> str:
    """Who connected to our outermost proxy, with IPv6 cut to the network that one home gets.

    Each proxy appends its peer to X-Forwarded-For. Whatever stands before that, the client wrote.
    """
    peer = request.META.get("REMOTE_ADDR", "")
    hops = [*request.META.get("HTTP_X_FORWARDED_FOR", "").split(","), peer]
    trusted = hops[-1 - settings.TRUSTED_PROXIES :]
    return str(truncate_ip(clean_client_ip(trusted[0]) or peer))


def _hit(rate: Rate, *key: str) -> None:
    item = RateLimitItemPerSecond(rate.amount, int(rate.duration))
    limiter = _limiter(settings.REDIS_URL)
    if not limiter.hit(item, *key):
        lifts_at = limiter.get_window_stats(item, *key).reset_time
        raise Limited(max(math.ceil(lifts_at - time.time()), 1))


@cache
def _limiter(url: str) -> FixedWindowRateLimiter:
    timeouts: Any = settings.CACHES["fast"]["OPTIONS"]
    return FixedWindowRateLimiter(RedisStorage(url, **timeouts))
