"""What the templates in habit/ need, so that the pages which include them pass nothing extra."""

import math

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.utils.html import escape
from django.utils.safestring import SafeString

from game.play import sharing
from game.play.models import Game
from game.play.pages.habit.examples import EXAMPLES
from game.play.pages.habit.tutorial import WELCOMED_COOKIE
from game.play.pages.habit.visits import next_daily_at
from game.play.players import find_player

register = template.Library()

register.simple_tag(next_daily_at)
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
def public_url(path: str) -> str:
    return f"{settings.PUBLIC_URL}{path}"


@register.filter
def is_newcomer(request: HttpRequest) -> bool:
    return WELCOMED_COOKIE not in request.COOKIES and find_player(request) is None


@register.filter
def sender(game: Game) -> str:
    return str(game.player.user or "Your friend")


@register.inclusion_tag("habit/_example.html")
def example(name: str, caption: str) -> dict[str, object]:
    return {"example": EXAMPLES[name], "caption": caption}


@register.filter
def wait(seconds: int) -> str:
    minutes = math.ceil(seconds / 60)
    return "a minute" if minutes == 1 else f"{minutes} minutes"
