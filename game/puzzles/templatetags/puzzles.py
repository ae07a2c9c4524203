from django import template

from game.play.models import Game, Player
from game.puzzles.attempts import attempts_of
from game.puzzles.models import Attempt
from game.ratings.models import Pool, Rating
from game.ratings.ratings import rating_of

register = template.Library()


@register.filter
def attempt(game: Game) -> Attempt:
    """Kept on the game, because every part of the table asks."""
    if "shown_attempt" not in vars(game):
        vars(game)["shown_attempt"] = attempts_of(game.player).get(game=game)
    shown: Attempt = vars(game)["shown_attempt"]
    return shown


@register.filter
def puzzle_rating(game: Game) -> Rating:
    if "shown_rating" not in vars(game):
        vars(game)["shown_rating"] = rating_of(game.player, Pool.PUZZLES)
    shown: Rating = vars(game)["shown_rating"]
    return shown


@register.inclusion_tag("puzzles/_latest.html")
def latest_puzzles(player: Player | None, count: int) -> dict[str, list[Attempt]]:
    """The latest rated tries, the oldest first, each as a link to its game."""
    return {"latest": list(attempts_of(player).exclude(change=None)[:count])[::-1]}
