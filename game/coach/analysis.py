"""All the searching for a review. It loads the solver, so only workers import it."""

from collections.abc import Sequence
from itertools import pairwise

from game.coach.choices import Choice
from game.coach.reasons import MOST_ROWS, why_lost
from game.rules import Move, Row
from game.solver.history import trace
from game.solver.search import Search, rounds
from game.solver.verdicts import Solution, Verdict

# The turning point's moves get what the trace leaves of this. The reasons take up to 0.5 s more.
SEARCH_SECONDS = 1.2


def analyse(start: Row, line: Sequence[Move], goal: int) -> tuple[list[Solution], list[Choice]]:
    """A solution for each position, and the turning point's choices if there is one."""
    solutions = trace(start, line, goal)
    for step, (before, after) in enumerate(pairwise(solutions)):
        if (before.verdict, after.verdict) == (Verdict.REACHABLE, Verdict.UNREACHABLE):
            row, seconds = start.replay(line[:step]), SEARCH_SECONDS - before.seconds
            return solutions, weigh_choices(row, goal, line[step], before.moves, seconds)
    return solutions, []


def weigh_choices(
    row: Row, goal: int, played: Move, win: tuple[Move, ...], seconds: float
) -> list[Choice]:
    """Every legal move's outcome, given one that is proved to lose and a line that wins."""
    searches = {move: Search.begin(row.play(move), goal) for move in row.legal_moves()}
    searches[played].floor = goal + 1
    searches[win[0]].line = win[1:]
    # All widen together, so that one hard move cannot use up the time of the others.
    for width, deadline in rounds(seconds):
        for search in searches.values():
            if search.verdict is Verdict.UNKNOWN:
                search.improve(width, deadline, goal_only=True)
    unwon = sum(search.verdict is not Verdict.REACHABLE for search in searches.values())
    # The player's own move matters most. The others share as much again.
    share = MOST_ROWS // max(unwon - 1, 1)
    return [
        _choice(move, search, MOST_ROWS if move == played else share)
        for move, search in searches.items()
    ]


def _choice(move: Move, search: Search, most_rows: int) -> Choice:
    if search.verdict is Verdict.REACHABLE:
        return Choice(move, search.verdict, line=(move, *search.solution(0).moves))
    reason = why_lost(search.row, search.goal, most_rows=most_rows)
    # A reason is a proof, even where the search ran out of time.
    return Choice(move, Verdict.UNREACHABLE if reason else search.verdict, reason=reason)
