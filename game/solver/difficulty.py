"""How hard a deal is for a person, estimated from simulated play.

The simulated player looks one move ahead and likes a move that leaves many moves open, but may
misjudge that by a few. The rating is the mean of the piles that it leaves.
"""

import random
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from game.rules import DECK, LEAP, SLIDE, Level, Row
from game.solver.packed import pack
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


@dataclass(frozen=True, slots=True)
class Rating:
    mean_piles: float
    falls_to_habit: bool
    """Always playing the leftmost move, the rightmost move or leaps first reaches the goal."""


def rate(row: Row, level: Level) -> Rating:
    """The same cards always get the same rating."""
    return Rating(mean_piles(row, level, random.Random(str(row))), falls_to_habit(row, level))


def mean_piles(row: Row, level: Level, chance: random.Random) -> float:
    table, piles, goal = pack(row), len(row), level.goal
    return fmean(
        play_out(table, piles, goal, _NO_TASTE, FORESIGHT, WHIM, chance.getrandbits(63))
        for _ in range(PLAYOUTS)
    )


def falls_to_habit(row: Row, level: Level) -> bool:
    table, goal = pack(row), level.goal
    return any(play_out(table, len(row), goal, habit, 0, 0, 0) <= goal for habit in HABITS)
