from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers, patch_cache_control
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accordion_site.owner.identity.colours import dark_palette, light_palette, pleat_colour
from accordion_site.owner.identity.memory import current_identity
from accordion_site.owner.models import Identity

ICONS = {"icon-192.png": "icon_192", "icon-512.png": "icon_512"}
MARK = "mark.webp"
YEAR_SECONDS = 365 * 24 * 60 * 60


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "owner/about.html")


@require_safe
def terms(request: HttpRequest) -> HttpResponse:
    if not current_identity().terms:
        raise Http404
    return render(request, "owner/terms.html")


@require_safe
def logo(request: HttpRequest, digest: str, picture: str) -> HttpResponse:
    """The mark comes from memory, so that error pages have it. An old address gets the new logo."""
    if picture != MARK and picture not in ICONS:
        raise Http404
    identity: Identity | None = current_identity()
    if picture != MARK or digest != current_identity().logo_digest:
        identity = Identity.objects.only("mark", ICONS.get(picture, "mark")).first()
    if not identity or not identity.mark:
        raise Http404
    content = getattr(identity, ICONS.get(picture, "mark"))
    response = HttpResponse(content, content_type="image/webp" if picture == MARK else "image/png")
    if digest == identity.logo_digest:
        patch_cache_control(response, public=True, max_age=YEAR_SECONDS, immutable=True)
    else:
        add_never_cache_headers(response)
    return response


@require_safe
@cache_control(public=True, max_age=YEAR_SECONDS, immutable=True)
def accent(request: HttpRequest, digits: str) -> HttpResponse:
    """The stylesheet for a colour. It asks no database, so that error pages have it."""
    colour = f"#{digits}"
    context = {
        "light": light_palette(colour),
        "dark": dark_palette(colour),
        "pleat": pleat_colour(colour),
    }
    return HttpResponse(render_to_string("owner/accent.css", context), content_type="text/css")
