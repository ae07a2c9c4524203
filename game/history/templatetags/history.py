"""What the templates about past games need, so that pages which include them pass nothing."""

from django import template
from django.http import HttpRequest
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from game.history import numbers, picture, sharing
from game.play.models import Game

register = template.Library()

register.filter(sharing.outcome)
register.filter(sharing.result_to_beat)
register.filter("daily_number", numbers.number_of)

_PAINTED = {
    ord(square): f'<span class="square {name}">{square}</span>'
    for square, name in [
        (picture.UNAIDED, "unaided"),
        (picture.HELPED, "helped"),
        (picture.LEFT, "left"),
    ]
}


@register.simple_tag
def share_text(game: Game, streak: int, request: HttpRequest) -> SafeString:
    """Its squares are painted over, so that the page needs no emoji font. They copy as text."""
    return SafeString(escape(sharing.share_text(game, streak, request)).translate(_PAINTED))


@register.filter
def sender(game: Game) -> str:
    return str(game.player.user or _("Your friend"))
