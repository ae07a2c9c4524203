import logging
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from accordion_site.stack.logs import safe_path
from accordion_site.stack.views import healthz

logger = logging.getLogger("accordion_site.requests")

SLOW_SECONDS = 1.0

Handler = Callable[[HttpRequest], HttpResponse]


def answer_health_checks(get_response: Handler) -> Handler:
    """Stands first, because a load balancer asks by IP address and over plain HTTP."""

    def middleware(request: HttpRequest) -> HttpResponse:
        is_check = request.path in {"/healthz", "/healthz/"}
        return healthz(request) if is_check else get_response(request)

    return middleware


def log_requests(get_response: Handler) -> Handler:
    """Slow requests are warnings. Django itself logs those that fail."""

    def middleware(request: HttpRequest) -> HttpResponse:
        start = time.monotonic()
        response = get_response(request)
        seconds = time.monotonic() - start
        level = logging.WARNING if seconds > SLOW_SECONDS else logging.DEBUG
        if logger.isEnabledFor(level):
            what = f"{request.method} {safe_path(request)}"
            logger.log(level, "%s gave %s in %.0f ms", what, response.status_code, 1000 * seconds)
        return response

    return middleware
