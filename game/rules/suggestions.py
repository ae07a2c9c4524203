"""A move to suggest from the rules and the clue alone. It looks only one move ahead."""

from game.rules.clues import moves_that_honour
from game.rules.levels import Level
from game.rules.rows import Move, Row

HAND_OVER_AT = {Level.CLASSIC: 24, Level.RELAXED: 12}
"""On an open daily, suggestions stop at this many piles: the finish is the player's own."""


def suggest(row: Row, clue: str = "") -> Move | None:
    """Of the moves that honour the clue, the one that leaves most moves. None if the row is stuck.

    A tie goes to the rightmost pile, and then to its slide, which lands further right.
    """

    def appeal(move: Move) -> tuple[int, int, int]:
        return len(row.play(move).legal_moves()), row.place(move.source), row.place(move.target)

    return max(moves_that_honour(row, clue), key=appeal, default=None)


def follow_suggestions(row: Row, piles: int, clue: str = "") -> Row:
    """The row after following suggestions down to this many piles, or until stuck."""
    while len(row) > piles and (move := suggest(row, clue)):
        row = row.play(move)
    return row
