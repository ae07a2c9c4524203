import sys

from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accordion_site.stack import disk
from accordion_site.stack.cache import redis_answers
from accordion_site.stack.outage import Outage, outage_behind
from common.api import error_body
from game.deals.dailies import today_is_ready

HEALTH_PATHS = {"/healthz", "/healthz/"}

# Why, and the seconds until it is worth trying again.
_BUSY = (gettext_lazy("The site is too busy to do that just now."), 1)
_REASONS = {
    Outage.AWAY: (gettext_lazy("The site cannot reach its database."), 10),
    Outage.FULL: (gettext_lazy("The site has run out of room, and cannot save anything new."), 10),
    Outage.BUSY: _BUSY,
    Outage.ALTERED: _BUSY,
}


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """503 only when Postgres is away: without the rest, there are still pages to serve."""
    try:
        checks = {"postgres": True, "dailies": today_is_ready()}
    except Error:
        checks = {"postgres": False, "dailies": False}
    checks |= {"redis": redis_answers(), "disk": disk.has_room()}
    status = "ok" if all(checks.values()) else "degraded" if checks["postgres"] else "down"
    return JsonResponse({"status": status, **checks}, status=503 if status == "down" else 200)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's handler500, so it also sees what fails in middleware or in an error page."""
    outage = outage_behind(sys.exception())
    if outage == Outage.FULL:
        disk.record_full_disk()
    if outage:
        return unavailable(request, outage)
    if _is_api(request):
        return _api_error(500, "server_error", _("Something went wrong on the server."))
    return defaults.server_error(request)


def unavailable(request: HttpRequest, outage: Outage) -> HttpResponse:
    """The 503 reply, which needs no middleware and no database."""
    reason, seconds = _REASONS[outage]
    message = f"{reason} {_('Your saved moves are safe. Try again in a moment.')}"
    response: HttpResponse
    if _is_api(request):
        response = _api_error(503, "unavailable", message)
    elif "HX-Request" in request.headers:
        response = HttpResponse(message, content_type="text/plain; charset=utf-8", status=503)
    else:
        # With no request in its context, the page cannot ask the database who is signed in.
        context = {"reason": reason, "was_form": request.method == "POST"}
        response = HttpResponse(render_to_string("503.html", context), status=503)
    response["Retry-After"] = seconds
    return response


def _is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def _api_error(status: int, code: str, message: str) -> HttpResponse:
    return JsonResponse(error_body(code, message), status=status)
