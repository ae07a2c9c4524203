"""What the table says about a game."""

from django.utils.translation import gettext as _

from game.common.figures import count, result_figures
from game.play.models import Game
from game.rules import Command, Status, Verb


def score(game: Game) -> str:
    """The standing result in a contest, or else the best position so far."""
    assisted = game.assisted and not game.is_won_unaided
    if game.result:
        return _("Result: %(figures)s") % {"figures": result_figures(*game.result)}
    if game.is_competing:
        return "No result yet"
    best = f"Best {count(game.best_piles, 'pile')}" if game.best_piles else ""
    return " · ".join(filter(None, [best, _("With help") if assisted else "Not ranked"]))


def announcement(game: Game, done: Command) -> str:
    """What a screen reader says after an action."""
    return f"{_deed(game, done)}. {_position(game)}."


def _deed(game: Game, done: Command) -> str:
    if game.cursor == 0:
        return "Back at the deal"
    if done.verb == Verb.JUMP:
        return f"At move {game.cursor}"
    if done.verb == Verb.UNDO:
        return f"Took back {game.state.moves[game.cursor].source.name}"
    move = game.state.moves[game.cursor - 1]
    return f"{move.source.name} onto {move.target.name}"


def _position(game: Game) -> str:
    piles = count(len(game.row), "pile")
    if game.status == Status.WON:
        return f"{piles}. You won"
    return f"{piles}, and no moves left" if game.status == Status.STUCK else piles
