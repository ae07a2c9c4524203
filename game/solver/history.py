"""What was still possible at each point of a game.

A move never makes more possible. So a line found for one position serves every earlier one, with
the player's own moves in front, and a floor proved for one position holds for every later one.
Both searches go from the end of the game, where rows are short, and widen all positions together,
so that one hard position cannot use up the time of the others.
"""

import time
from collections.abc import Sequence
from itertools import pairwise

from game.rules import Move, Row
from game.solver.search import Search, rounds, warm_search
from game.solver.verdicts import Solution, Verdict


def last_reachable(
    start: Row, line: Sequence[Move], goal: int, *, seconds: float = 0.4
) -> int | None:
    """The greatest number of the line's moves after which the goal is known to be reachable."""
    searches = [Search.begin(row, goal) for row in start.positions(line)]
    warm_search()
    won, lost = -1, len(searches)
    for width, deadline in rounds(seconds):
        for played in reversed(range(won + 1, lost)):
            search = searches[played]
            search.improve(width, deadline, goal_only=True)
            if search.verdict is Verdict.UNREACHABLE:
                lost = played
            elif search.verdict is Verdict.REACHABLE:
                search.row.replay(search.line)
                won = played
                break
    return won if won >= 0 else None


def trace(start: Row, line: Sequence[Move], goal: int, *, seconds: float = 1.0) -> list[Solution]:
    """A solution for the start, then one after each move. Each gives the seconds of the whole."""
    searches = [Search.begin(row, goal) for row in start.positions(line)]
    moves = list(zip(line, pairwise(searches), strict=True))
    warm_search()
    started = time.thread_time()
    for width, deadline in rounds(seconds):
        searches[-1].improve(width, deadline)
        for move, (before, after) in reversed(moves):
            if before.piles > max(after.piles, goal):
                before.line = (move, *after.line)
            before.improve(width, deadline)
        for _, (before, after) in moves:
            after.floor = max(after.floor, before.floor)
    spent = time.thread_time() - started
    return [search.solution(spent) for search in searches]
