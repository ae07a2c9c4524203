"""What a browser asks for between games: the server's clock, and how to install the site."""

from datetime import datetime, timedelta

from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from game.deals.days import opens_at, today


def next_daily_at() -> datetime:
    return opens_at(today() + timedelta(days=1))


@require_safe
@never_cache
def clock(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"now": timezone.now(), "next_daily_at": next_daily_at()})


@require_safe
@cache_control(max_age=3600)
def manifest(request: HttpRequest) -> JsonResponse:
    """A view rather than a file, because the names of static files carry a hash."""
    icons = [
        {
            "src": static(f"img/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    shortcuts = [("Relaxed daily", "relaxed"), ("Practice", "practice"), ("Archive", "archive")]
    description = {
        "id": reverse("home"),
        "name": "Accordion",
        "description": "Fold 52 cards into one pile. A new deal every day.",
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": "#f8f2e6",
        "theme_color": "#fffdf8",
        "icons": icons,
        "shortcuts": [{"name": name, "url": reverse(page)} for name, page in shortcuts],
    }
    return JsonResponse(description, content_type="application/manifest+json")
