import sys

from django.core.cache import caches
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accordion_site.stack.outage import is_outage
from game.common.middleware import is_htmx
from game.deals.dailies import today_is_ready

RETRY_SECONDS = 10
AWAY = "The site cannot reach its database. Your saved moves are safe. Try again in a moment."


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """503 only when Postgres is away: without the rest, people still play and rank."""
    try:
        checks = {"postgres": True, "dailies": today_is_ready()}
    except Error:
        checks = {"postgres": False, "dailies": False}
    caches["fast"].set("healthz", True)
    checks["redis"] = caches["fast"].get("healthz", False)
    status = "ok" if all(checks.values()) else "degraded" if checks["postgres"] else "down"
    return JsonResponse({"status": status, **checks}, status=503 if status == "down" else 200)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's handler500, so it also sees what fails in middleware or in an error page."""
    is_api = request.path.startswith("/api/")
    if not is_outage(sys.exception()):
        if is_api:
            return _api_error(500, "server_error", "Something went wrong on the server.")
        return defaults.server_error(request)
    if is_api:
        response = _api_error(503, "unavailable", AWAY)
    elif is_htmx(request):
        response = HttpResponse(AWAY, content_type="text/plain; charset=utf-8", status=503)
    else:
        # With no request in its context, the page cannot ask the database who is signed in.
        response = HttpResponse(render_to_string("503.html"), status=503)
    response["Retry-After"] = RETRY_SECONDS
    return response


def _api_error(status: int, code: str, message: str) -> HttpResponse:
    return JsonResponse({"error": {"code": code, "message": message}}, status=status)
