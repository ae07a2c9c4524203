"""Reading a game's log."""

from game.play.models import Game
from game.rules import Move, parse_move


def line_at(game: Game, version: int) -> tuple[Move, ...]:
    """The moves that stood at a version. A result's version gives the line that earned it."""
    line: list[str] = []
    cursor = 0
    for move, cursor in game.log.filter(version__lte=version).values_list("move", "cursor"):
        if move:
            line[cursor - 1 :] = [move]
    return tuple(map(parse_move, line[:cursor]))
