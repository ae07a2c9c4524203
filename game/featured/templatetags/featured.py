from typing import Any

from django import template

from game.deals.days import today
from game.featured import week
from game.featured.puzzles import find_featured
from game.play.players import find_player
from game.puzzles.attempts import attempts_of
from game.rules import Status

register = template.Library()

register.filter(week.difficulty_of)
register.filter("describe_chance", week.describe)


@register.simple_tag(takes_context=True)
def puzzle_of_the_day(context: template.RequestContext) -> dict[str, Any]:
    """Today's `puzzle`, and whether the visitor `has_won` it."""
    if not (puzzle := find_featured(today())):
        return {}
    tries = attempts_of(find_player(context.request)).filter(game__deal=puzzle.deal_id)
    return {"puzzle": puzzle, "has_won": tries.filter(game__status=Status.WON).exists()}
