"""Pieces of races, for their own pages and for others."""

from functools import lru_cache
from typing import Any

import segno
from django import template

from common.figures import duration
from game.play.models import Game
from game.play.players import find_player
from game.races.access import racer_in
from game.races.contexts import live_context
from game.races.models import Challenge, Race, State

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
    race = about if isinstance(about, Race) else None
    if isinstance(about, Game) and about.kind == Game.Kind.CONTEST and not about.daily:
        race = Race.objects.filter(rounds__deal=about.deal_id).first()
        if race is None:
            return {"challenge": Challenge.objects.filter(deal=about.deal_id).first()}
    if race and race.state != State.FINISHED:
        return live_context(race, racer_in(race, find_player(context.request)))
    return {"race": race}
