"""The tutorial. Its state is the moves so far, which travel with each request."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

WELCOMED_COOKIE = "welcomed"


def tutorial(request: HttpRequest, number: int = 1) -> HttpResponse:
    return _welcomed(redirect("how-to-play"))


@require_POST
def skip(request: HttpRequest) -> HttpResponse:
    if "HX-Request" in request.headers:
        return _welcomed(HttpResponse())
    return _welcomed(redirect(_local(request.POST.get("next", "")) or reverse("home")))


def _local(url: str) -> str:
    is_local = url.startswith("/") and url_has_allowed_host_and_scheme(url, allowed_hosts=None)
    return url if is_local else ""


def _welcomed(response: HttpResponse) -> HttpResponse:
    """A plain cookie, so that declining or taking the offer makes no session and no player."""
    response.set_cookie(
        WELCOMED_COOKIE,
        "yes",
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response
