"""What the templates about past games need, so that pages which include them pass nothing."""

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString

from game.history import bests, sharing
from game.play.models import Game

register = template.Library()

register.filter(sharing.can_share)
register.filter(sharing.outcome)

_PAINTED = {
    ord(square): f'<span class="square {name}">{square}</span>'
    for square, name in [
        (sharing.UNAIDED, "unaided"),
        (sharing.HELPED, "helped"),
        (sharing.LEFT, "left"),
    ]
}


@register.filter
def share_text(game: Game) -> SafeString:
    """Its squares are painted over, so that the page needs no emoji font. They copy as text."""
    return SafeString(escape(sharing.share_text(game)).translate(_PAINTED))


@register.filter
def sender(game: Game) -> str:
    return str(game.player.user or "Your friend")


@register.filter
def personal_best(game: Game) -> int | None:
    return bests.best_piles(game.player, game.level)
