"""The picture in the preview of a daily's link."""

import zlib
from datetime import date

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import dateformat
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accordion_site.owner.identity.colours import light_palette
from accordion_site.owner.identity.memory import current_identity
from accordion_site.publishing.drawing import Poster, draw
from accordion_site.publishing.languages import language_of_address, language_query
from game.deals.dailies import get_daily
from game.deals.models import Daily
from game.history.numbers import number_of
from game.rules import Level

# As in site.css.
USUAL_FELT = "#175a5a"


def picture_url(daily: Daily) -> str:
    """Chat apps keep a picture by its address, so that changes with whatever staff can change."""
    identity = current_identity()
    version = zlib.crc32(repr((daily.title, identity.name, identity.accent)).encode())
    query = {"v": f"{version:x}", **language_query()}
    return reverse("daily-picture", args=[daily.date, daily.level], query=query)


@require_safe
@cache_control(max_age=3600)
def picture(request: HttpRequest, day: date, level: Level) -> HttpResponse:
    daily, identity = get_daily(day, level), current_identity()
    with language_of_address(request):
        caption = f"{level.label} · {dateformat.format(day, _('j F Y'))}"
    felt = light_palette(identity.accent).felt if identity.accent_url else USUAL_FELT
    poster = Poster(identity.site_name, number_of(day), daily.title, caption, felt)
    return HttpResponse(draw(poster), content_type="image/png")
