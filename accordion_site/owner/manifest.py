"""How a browser installs the site."""

from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe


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
