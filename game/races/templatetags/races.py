"""Pieces of races, for their own pages and for others."""

from functools import lru_cache
from typing import Any

import segno
from django import template

from common.figures import duration
from game.play.kinds import kind_of
from game.play.models import Game
from game.play.players import find_player
from game.races.contexts import way_back_context
from game.races.models import Race

register = template.Library()

register.filter("as_clock", duration)


@register.filter
@lru_cache(maxsize=64)
def qr_code(url: str) -> str:
    """An image's address. It is dark on white in either theme, as cameras expect."""
    return segno.make_qr(url).svg_data_uri(light="#fff", dark="#10191b", border=3, omitsize=True)


@register.inclusion_tag("races/_way_back.html", takes_context=True)
def way_back(context: template.RequestContext, about: Game | Race) -> dict[str, Any]:
    """For a review or a replay: a link to its race or challenge, if it has one.

    When the race's next round starts, the page takes its racer there.
    """
    if isinstance(about, Game):
        return kind_of(about).way_back(context.request, about)
    return way_back_context(about, find_player(context.request))
