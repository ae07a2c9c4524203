"""What search engines are told. A page is kept out of their index unless it is listed here."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accordion_site.owner.identity.memory import current_identity

# Routes that are the same for everyone, and name no player.
LISTED = (
    *("home", "classic", "relaxed", "practice", "archive", "races", "puzzles", "course"),
    *("how-to-play", "tutorial", "tips", "questions", "about", "terms", "privacy", "api-docs"),
)


def listed_paths() -> list[str]:
    return [reverse(name) for name in LISTED if name != "terms" or current_identity().terms]


def canonical_url(request: HttpRequest) -> str | None:
    """A listed page's one address, whichever host or query it was asked by."""
    route = request.resolver_match
    is_listed = route is not None and route.view_name in LISTED
    return f"{settings.PUBLIC_URL}{request.path}" if is_listed else None


@require_safe
@cache_control(max_age=3600)
def robots(request: HttpRequest) -> HttpResponse:
    return render(request, "owner/robots.txt", content_type="text/plain; charset=utf-8")


@require_safe
@cache_control(max_age=3600)
def sitemap(request: HttpRequest) -> HttpResponse:
    context = {"paths": listed_paths()}
    return render(request, "owner/sitemap.xml", context, content_type="application/xml")
