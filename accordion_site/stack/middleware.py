import logging
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from accordion_site.stack.gateway import ARRIVED
from accordion_site.stack.logs import safe_path
from accordion_site.stack.views import HEALTH_PATHS, healthz

logger = logging.getLogger("accordion_site.requests")

SLOW_SECONDS = 1.0

Handler = Callable[[HttpRequest], HttpResponse]


def answer_health_checks(get_response: Handler) -> Handler:
    """Stands first, because a load balancer asks by IP address and over plain HTTP."""

    def middleware(request: HttpRequest) -> HttpResponse:
        return healthz(request) if request.path in HEALTH_PATHS else get_response(request)

    return middleware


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
