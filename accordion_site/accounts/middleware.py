"""The limits, as they are answered outside the API's own error handler."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse

from game.common.limits import too_many
from game.common.middleware import render_refusal


class LimitsMiddleware:
    """It runs after authentication, and before the CSRF check reads the body."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return _refuse_oversized(request) or self.get_response(request)


def account_limit_reached(request: HttpRequest) -> HttpResponse:
    """allauth's `handler429`."""
    return render_refusal(request, too_many(settings.ACCOUNT_LIMIT_SECONDS))


def _refuse_oversized(request: HttpRequest) -> HttpResponse | None:
    """Django reads no more than Content-Length says, so the header is enough to go by."""
    is_upload = request.path.startswith("/admin/") and request.user.is_staff
    limit = settings.MAX_ADMIN_BODY if is_upload else settings.MAX_BODY
    length = request.META.get("CONTENT_LENGTH") or "0"
    if not length.isdecimal() or int(length) <= limit:
        return None
    message = f"That is too much to send: the limit is {limit // 1024:,} KB."
    if request.path.startswith("/api/"):
        return JsonResponse({"error": {"code": "too_large", "message": message}}, status=413)
    return HttpResponse(message, "text/plain; charset=utf-8", status=413)
