import logging
import time
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import resolve

from accordion_site.stack.logs import safe_path
from accordion_site.stack.measuring import start_meter
from accordion_site.stack.views import HEALTH_PATHS, healthz

logger = logging.getLogger("accordion_site.requests")

SLOW_SECONDS = 1.0
METRICS_PATH = "/metrics"

Handler = Callable[[HttpRequest], HttpResponse]


def monitor_requests(get_response: Handler) -> Handler:
    """Time each request for the log and the metrics, and answer the health and metrics checks.

    It stands first, because a load balancer or Prometheus asks by IP address, over plain HTTP.
    """
    meter = start_meter()

    def middleware(request: HttpRequest) -> HttpResponse:
        start = time.monotonic()
        if request.path in HEALTH_PATHS:
            answer: Handler = healthz
        else:
            answer = resolve(METRICS_PATH).func if request.path == METRICS_PATH else get_response
        response = answer(request)
        seconds = time.monotonic() - start
        _log(request, response.status_code, seconds)
        if meter:
            meter(_route(request), response.status_code, seconds)
        return response

    return middleware


def _log(request: HttpRequest, status: int, seconds: float) -> None:
    """Slow requests are warnings. Django itself logs those that fail."""
    level = logging.WARNING if seconds > SLOW_SECONDS else logging.DEBUG
    if logger.isEnabledFor(level):
        path = safe_path(request)
        logger.log(level, "%s %s gave %s in %.0f ms", request.method, path, status, 1000 * seconds)


def _route(request: HttpRequest) -> str:
    """The route's label: one of a fixed set, since each makes its own series in Prometheus."""
    if request.resolver_match:
        return f"/{request.resolver_match.route}"
    if request.path in {*HEALTH_PATHS, METRICS_PATH}:
        return request.path
    return "static" if request.path.startswith(settings.STATIC_URL) else "unmatched"
