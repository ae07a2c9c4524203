"""How a browser installs the site."""

from django.http import HttpRequest, JsonResponse
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accordion_site.owner.templatetags.identity import bar_colours, logo_url
from common.site_name import site_name


@require_safe
@cache_control(max_age=3600)
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {
            "src": logo_url(f"icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    shortcuts = [
        (_("Relaxed daily"), "relaxed"),
        (_("Practice"), "practice"),
        (_("Archive"), "archive"),
    ]
    light_bar, _dark_bar = bar_colours()
    description = {
        "id": reverse("home"),
        "name": site_name(),
        "description": _("Fold 52 cards into one pile. A new deal every day."),
        "lang": get_language(),
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": "#f8f2e6",
        "theme_color": light_bar,
        "icons": icons,
        "shortcuts": [{"name": name, "url": reverse(page)} for name, page in shortcuts],
    }
    return JsonResponse(description, content_type="application/manifest+json")
