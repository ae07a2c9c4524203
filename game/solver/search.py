"""Find a line to the goal, or prove that there is none.

Method
------
Every move takes away one pile, so the rows that can follow from a row fall into layers, one for
each number of piles. A *sweep* builds each layer from the one before and keeps only its most
promising rows, up to a *width*: a beam search. A narrow sweep wins most deals. When it fails, the
next is wider. A sweep that was wide enough to drop nothing that mattered has seen every line, so
the same search that finds wins also proves losses.

Between sweeps two facts are kept: the best line so far, and a *floor* that no line can end below.
The search is over when they meet.

Why a proof is a proof
----------------------
A row is left out of a layer for one of three reasons.

1. It is there already. Covered cards never matter again, so rows with the same top cards in the
   same order have the same future. Rows are compared in full, never by a hash alone.
2. Its lower bound shows that it cannot beat the best line. Join every two top cards that match.
   A move joins only matching piles and uncovers nothing, so separate groups of cards stay in
   separate piles: there will be at least as many piles as groups. The leftmost card never moves,
   so it is covered once and links nothing: the groups of the other cards are a bound too.
3. The layer is full. This is the only guess, and it is paid for: the floor rises no higher than
   the lower bound of any row dropped in this way.

How promising a row looks only decides what is tried first. Every line is replayed through
`game.rules` before it is returned. Seconds are processor time, so that a busy machine gives the
same answers as a quiet one, only later.
"""

import math
import random
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from game.rules import DECK, Move, Row
from game.solver.beam import MAX_WIDTH, sweep
from game.solver.exact import odds_of
from game.solver.players import CASUAL
from game.solver.verdicts import Solution, Verdict

WIDTHS = (4, 16, 64, 256, 1024, 4096, 16384, 65536, MAX_WIDTH)


@dataclass(slots=True)
class Search:
    """What is known so far about one row."""

    row: Row
    goal: int
    floor: int
    """No line ends below this, or else it is the goal, below which nobody looks."""
    line: tuple[Move, ...] = ()

    @classmethod
    def begin(cls, row: Row, goal: int) -> "Search":
        if goal < 1:
            raise ValueError("The goal is at least one pile.")
        return cls(row, goal, floor=goal)

    @property
    def piles(self) -> int:
        return len(self.row) - len(self.line)

    @property
    def settled(self) -> bool:
        return self.piles <= self.floor

    @property
    def verdict(self) -> Verdict:
        if self.piles <= self.goal:
            return Verdict.REACHABLE
        return Verdict.UNREACHABLE if self.floor > self.goal else Verdict.UNKNOWN

    def improve(self, width: int, deadline: float, *, goal_only: bool = False) -> None:
        """Sweep once, for any better line or only for one that reaches the goal."""
        if self.settled:
            return
        ceiling = self.goal if goal_only else self.piles - 1
        if found := sweep(self.row, self.floor, ceiling, width, deadline):
            self.line = max(self.line, found.line, key=len)
            self.floor = found.floor

    def solution(self, seconds: float) -> Solution:
        piles = len(self.row.replay(self.line))
        optimal = piles == 1 or self.goal < piles == self.floor
        return Solution(self.verdict, self.line, piles, optimal, seconds)


def rounds(seconds: float) -> Iterator[tuple[int, float]]:
    """Each sweep's width and deadline. The first has none, so there is always a line to show."""
    deadline = time.thread_time() + seconds
    yield WIDTHS[0], math.inf
    for width in WIDTHS[1:]:
        if time.thread_time() < deadline:
            yield width, deadline


def solve(row: Row, goal: int = 1, *, seconds: float = 10.0) -> Solution:
    """A line to the goal, or else the line to the fewest piles, as far as time allows."""
    search = Search.begin(row, goal)
    warm_search()
    started = time.thread_time()
    for width, deadline in rounds(seconds):
        search.improve(width, deadline)
    return search.solution(time.thread_time() - started)


@cache
def warm_search() -> None:
    """Compile or load the search, so that no budget is spent on that."""
    sweep(Row.deal(DECK[:2]), 1, 1, 1, math.inf)


def warm() -> None:
    """Compile or load all of the solver. Call it before workers fork, and they share the work."""
    warm_search()
    CASUAL.win_rate(Row.deal(DECK[:2]), 1, "", 1, random.Random())
    odds_of(Row.deal(DECK[:2]))
