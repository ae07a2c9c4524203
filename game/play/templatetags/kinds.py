"""What a game's kind says of it. `game|kind` has the answers that are the same for every game."""

from django import template

from game.play.kinds import kind_of
from game.play.models import Game

register = template.Library()
register.filter("kind", kind_of)


@register.filter
def game_title(game: Game) -> str:
    return kind_of(game).title(game)


@register.filter
def game_label(game: Game) -> str:
    return kind_of(game).label(game)


@register.filter
def may_review(game: Game) -> bool:
    return kind_of(game).may_review(game)


@register.filter
def help_warning(game: Game) -> str:
    return kind_of(game).help_warning(game)


@register.filter
def can_share(game: Game) -> bool:
    return kind_of(game).can_share(game)
