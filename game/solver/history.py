"""What was still possible at each point of a game."""

from collections.abc import Sequence

from game.rules import Move, Row
from game.solver.search import solve
from game.solver.verdicts import Solution, Verdict


def last_reachable(
    start: Row, line: Sequence[Move], goal: int, *, seconds: float = 1.0
) -> int | None:
    """The greatest number of the line's moves after which the goal is known to be reachable."""
    for played, row in reversed(list(enumerate(start.positions(line)))):
        if solve(row, goal, seconds=seconds).verdict is Verdict.REACHABLE:
            return played
    return None


def trace(start: Row, line: Sequence[Move], goal: int, *, seconds: float = 1.5) -> list[Solution]:
    """A solution for the start, then one for the row after each move."""
    rows = start.positions(line)
    return [solve(row, goal, seconds=seconds / len(rows)) for row in rows]
