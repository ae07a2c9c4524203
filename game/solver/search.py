"""Find a line to the goal, or prove that there is none."""

import time

from game.rules import Move, Row
from game.solver.verdicts import Solution, Verdict


def warm() -> None:
    """Have the solver ready to answer. Call it before workers fork."""
    solve(Row((), ()))


def solve(row: Row, goal: int = 1, *, seconds: float = 10.0) -> Solution:
    started = time.perf_counter()
    width = 8
    while True:
        line, exhaustive = _beam(row, goal, width)
        piles = len(row.replay(line))
        spent = time.perf_counter() - started
        if piles <= goal:
            return Solution(Verdict.REACHABLE, line, piles, piles == 1, spent)
        if exhaustive:
            return Solution(Verdict.UNREACHABLE, line, piles, True, spent)
        if spent > seconds:
            return Solution(Verdict.UNKNOWN, line, piles, False, spent)
        width *= 3


def _beam(row: Row, goal: int, width: int) -> tuple[tuple[Move, ...], bool]:
    layer: list[tuple[Row, tuple[Move, ...]]] = [(row, ())]
    exhaustive = True
    while len(layer[0][0]) > goal:
        after = {
            (child := parent.play(move)).tops: (child, (*line, move))
            for parent, line in layer
            for move in parent.legal_moves()
        }
        if not after:
            break
        exhaustive &= len(after) <= width
        layer = sorted(after.values(), key=lambda entry: -_promise(entry[0]))[:width]
    return layer[0][1], exhaustive


def _promise(row: Row) -> int:
    suits = [card.suit for card in row.tops]
    return sum(suits.count(suit) ** 2 for suit in "CDHS") + 4 * len(row.legal_moves())
