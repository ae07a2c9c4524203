"""What the table says about a game."""

from game.play.commands import Command, Kind
from game.play.figures import count, result_figures
from game.play.models import Game
from game.rules import DECK, Status


def score(game: Game) -> str:
    """The standing result on a daily, or else the best position so far."""
    assisted = game.assisted and not game.is_won_unaided
    if game.ranked and game.unaided_piles < len(DECK) and hasattr(game, "result"):
        return f"{'Frozen at' if assisted else 'Result:'} {result_figures(game.result)}"
    if game.is_competing:
        return "No result yet"
    best = f"Best {count(game.best_piles, 'pile')}" if game.best_piles < len(DECK) else ""
    return " · ".join(filter(None, [best, "Assisted" if assisted else "Not ranked"]))


def announcement(game: Game, done: Command) -> str:
    """What a screen reader says after an action."""
    return f"{_deed(game, done)}. {_position(game)}."


def _deed(game: Game, done: Command) -> str:
    if game.cursor == 0:
        return "Back at the deal"
    if done.kind == Kind.JUMP:
        return f"At move {game.cursor}"
    if done.kind == Kind.UNDO:
        return f"Took back {game.moves[game.cursor].source.name}"
    move = game.moves[game.cursor - 1]
    return f"{move.source.name} onto {move.target.name}"


def _position(game: Game) -> str:
    piles = count(len(game.row), "pile")
    if game.status == Status.WON:
        return f"{piles}. You won"
    return f"{piles}, and no moves left" if game.status == Status.STUCK else piles
