import logging
import time
from collections.abc import Callable
from typing import Any

from csp.constants import HEADER
from csp.utils import build_policy
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import GZipMiddleware
from django.urls import resolve

from accordion_site.stack.gateway import ARRIVED, ROUTE
from accordion_site.stack.logs import safe_path
from accordion_site.stack.views import HEALTH_PATHS, healthz

logger = logging.getLogger("accordion_site.requests")

SLOW_SECONDS = 1.0
PACKET_BYTES = 1000
METRICS_PATH = "/metrics"

Handler = Callable[[HttpRequest], HttpResponse]


def answer_health_checks(get_response: Handler) -> Handler:
    """Stands first, because a load balancer or Prometheus asks by IP address, over plain HTTP."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path in HEALTH_PATHS:
            answer: Handler = healthz
        else:
            answer = resolve(METRICS_PATH).func if request.path == METRICS_PATH else get_response
        response = answer(request)
        request.META[ROUTE] = _route(request)
        return response

    return middleware


def _route(request: HttpRequest) -> str:
    """One of a fixed set, since each makes its own series in Prometheus."""
    if request.resolver_match:
        return f"/{request.resolver_match.route}"
    if request.path in {*HEALTH_PATHS, METRICS_PATH}:
        return request.path
    return "static" if request.path.startswith(settings.STATIC_URL) else "unmatched"


def state_content_policy(get_response: Handler) -> Handler:
    """The policy is the same for every reply. django-csp's middleware would build it for each."""
    policy = build_policy()

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # Django's debugging pages have their styles and scripts inline.
        if not (settings.DEBUG and response.status_code in {404, 500}):
            response.setdefault(HEADER, policy)
        return response

    return middleware


class CompressLongReplies(GZipMiddleware):
    """A move's reply fits in one packet as it is."""

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        if not response.streaming and len(response.content) < PACKET_BYTES:
            return response
        return super().process_response(request, response)


def log_requests(get_response: Handler) -> Handler:
    """Slow requests are warnings. Django itself logs those that fail."""

    def middleware(request: HttpRequest) -> HttpResponse:
        start = time.monotonic()
        response = get_response(request)
        arrived = request.META.get(ARRIVED, start)
        seconds = time.monotonic() - arrived
        level = logging.WARNING if seconds > SLOW_SECONDS else logging.DEBUG
        if logger.isEnabledFor(level):
            what = f"{request.method} {safe_path(request)} gave {response.status_code}"
            times = 1000 * seconds, 1000 * (start - arrived)
            logger.log(
                level, "%s in %.0f ms, of which it waited %.0f ms for a thread", what, *times
            )
        return response

    return middleware
