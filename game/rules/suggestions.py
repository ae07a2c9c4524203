"""A move to suggest from the rules alone. It looks one move ahead, so it gives no win away."""

from game.rules.rows import Move, Row

# The site does not deal cards that suggestions alone bring to this many piles or fewer.
TOO_EASY_PILES = 5


def suggest(row: Row) -> Move | None:
    """The legal move that leaves most legal moves, or None if the row is stuck.

    A tie goes to the rightmost pile, and then to its slide, which lands further right.
    """

    def appeal(move: Move) -> tuple[int, int, int]:
        return len(row.play(move).legal_moves()), row.place(move.source), row.place(move.target)

    return max(row.legal_moves(), key=appeal, default=None)


def piles_by_suggestions(row: Row, goal: int) -> int:
    """The piles left by following suggestions alone, up to the goal or until stuck."""
    while len(row) > goal and (move := suggest(row)):
        row = row.play(move)
    return len(row)
