"""How hard a deal is for a person, estimated from simulated play.

The simulated player looks one move ahead and likes a move that leaves many moves open, but may
misjudge that by a few. The estimate is the mean of the piles that it leaves.
"""

import random
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from game.rules import DECK, LEAP, SLIDE, Level, Row
from game.rules.suggestions import TOO_EASY_PILES
from game.solver.packed import Integers, pack
from game.solver.players import play_out

PLAYOUTS = 200
FORESIGHT = 100
WHIM = 4 * FORESIGHT

_NO_TASTE = np.zeros((2, len(DECK)), np.int64)
_PLACES = np.arange(len(DECK))
_LEFT, _RIGHT = -2, 2
# Each habit is a taste for a slide from each place, then one for a leap. Only their order counts.
HABITS = [
    np.array(tastes, np.int64) + 1000
    for side in (_LEFT, _RIGHT)
    for tastes in (
        # The pile furthest to this side that can move; it slides, or leaps, if it can do both.
        (side * _PLACES + 1, side * _PLACES),
        (side * _PLACES, side * _PLACES + 1),
        # The move that lands furthest to this side, with the same two ways to break a tie.
        (side * (_PLACES - SLIDE) + 1, side * (_PLACES - LEAP)),
        (side * (_PLACES - SLIDE), side * (_PLACES - LEAP) + 1),
        # The leap furthest to this side, or else the leftmost or the rightmost slide.
        (_LEFT * _PLACES, side * _PLACES + 500),
        (_RIGHT * _PLACES, side * _PLACES + 500),
    )
]
# The suggestion's way to break a tie. One more open move outweighs any of these tastes.
_RIGHTMOST = np.array((2 * _PLACES + 1, 2 * _PLACES), np.int64)
_SUGGESTION_FORESIGHT = int(_RIGHTMOST.max()) + 1


@dataclass(frozen=True, slots=True)
class Estimate:
    mean_piles: float
    falls_to_habit: bool
    """Always playing the leftmost move, the rightmost move or leaps first reaches the goal."""
    suggested_piles: int
    """The piles left by following suggestions alone, up to the goal or until stuck."""


def is_too_easy(row: Row, level: Level) -> bool:
    """Whether the site should deal other cards. It costs far less than `estimate`: ask it first."""
    table, piles, goal = pack(row), len(row), level.goal
    # Suggestions first: they take one playout to the habits' twelve, and rule out most deals.
    if _suggested_piles(table, piles, goal) <= TOO_EASY_PILES:
        return True
    return _falls_to_habit(table, piles, goal)


def estimate(row: Row, level: Level) -> Estimate:
    """The same cards always get the same estimate."""
    table, piles, goal = pack(row), len(row), level.goal
    return Estimate(
        mean_piles=mean_piles(row, level, random.Random(str(row))),
        falls_to_habit=_falls_to_habit(table, piles, goal),
        suggested_piles=_suggested_piles(table, piles, goal),
    )


def mean_piles(row: Row, level: Level, chance: random.Random) -> float:
    table, piles, goal = pack(row), len(row), level.goal
    return fmean(
        play_out(table, piles, goal, _NO_TASTE, FORESIGHT, WHIM, chance.getrandbits(63))
        for _ in range(PLAYOUTS)
    )


def _falls_to_habit(table: Integers, piles: int, goal: int) -> bool:
    return any(play_out(table, piles, goal, habit, 0, 0, 0) <= goal for habit in HABITS)


def _suggested_piles(table: Integers, piles: int, goal: int) -> int:
    """The rules' `piles_by_suggestions`, compiled: one deal is picked from hundreds of shuffles."""
    return play_out(table, piles, goal, _RIGHTMOST, _SUGGESTION_FORESIGHT, 0, 0)
