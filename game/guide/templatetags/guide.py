from django import template
from django.http import HttpRequest

from game.guide.examples import EXAMPLES
from game.guide.tutorial import WELCOMED_COOKIE
from game.play.players import find_player

register = template.Library()


@register.filter
def is_newcomer(request: HttpRequest) -> bool:
    return WELCOMED_COOKIE not in request.COOKIES and find_player(request) is None


@register.inclusion_tag("guide/_example.html")
def example(name: str, caption: str) -> dict[str, object]:
    return {"example": EXAMPLES[name], "caption": caption}
