"""The limits, as they are answered outside the API's own error handler."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _

from common.api import error_body


class LimitsMiddleware:
    """Refuses a body that is too large: after authentication, before the CSRF check reads it."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # Django would decode by whatever charset the request names, and fail. Forms are UTF-8.
        request.encoding = "utf-8"
        return _refuse_body(request) or self.get_response(request)


def _refuse_body(request: HttpRequest) -> HttpResponse | None:
    """Django reads no more than Content-Length says, and Waitress sets it for a chunked body."""
    length = request.META.get("CONTENT_LENGTH") or ""
    is_for_admin = request.path.startswith("/admin/")
    limit = settings.MAX_ADMIN_BODY if is_for_admin and request.user.is_staff else settings.MAX_BODY
    if not length.isdecimal() or int(length) <= limit:
        return None
    message = _("That is too much to send: the limit is %(size)s KB.") % {
        "size": f"{limit // 1024:,}"
    }
    if is_for_admin and not request.user.is_authenticated:
        message = "You were signed out. Sign in again in another tab, then reload this one."
    if request.path.startswith("/api/"):
        return JsonResponse(error_body("too_large", message), status=413)
    return HttpResponse(message, "text/plain; charset=utf-8", status=413)
