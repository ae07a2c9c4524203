"""One sweep of the beam search: from a row down to its last move, a layer at a time."""

import time
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.rules import DECK, LEAP, SLIDE, Move, Row
from game.solver.jit import count, inline, kernel
from game.solver.packed import Integers, Packed, load, lower_bound, matches, pack, play
from game.solver.promise import promise

# A candidate is one integer, so that a plain sort puts the best first and equal rows side by side.
# From the top: how far its lower bound is above the aim, its promise negated, a hash of the row,
# and the step that makes it (the parent's index, the pile that moves, and 1 for a leap).
EXCESS, PROMISE, HASH, PARENT, PILE = 60, 45, 25, 7, 1
STEP = (1 << HASH) - 1
# Half of what the parent's index could hold, which keeps a worker under 500 MB.
MAX_WIDTH = 1 << HASH - PARENT - 1
NONE_DROPPED = len(DECK)

Steps = NDArray[np.int32]


class Sweep(NamedTuple):
    line: tuple[Move, ...]
    floor: int
    """No line ends below this, or else it is the aim, below which the sweep did not look."""


def sweep(row: Row, aim: int, ceiling: int, width: int, deadline: float) -> Sweep | None:
    """Look for a line to `aim` piles, or else to at most `ceiling`. None if time runs out."""
    layer, spare = np.empty((2, width, 7), np.int64)
    layer[:1] = pack(row)
    candidates = np.empty(width * 2 * len(row), np.int64)
    steps = np.empty((len(row), width), np.int32)
    piles, size, floor = len(row), 1, ceiling + 1
    while piles > aim:
        if time.thread_time() > deadline:
            return None
        found = candidates[: _expand(layer, size, piles, aim, ceiling, candidates)]
        if not len(found):
            break
        found.sort()
        piles -= 1
        size, excess = _select(layer, found, spare, steps[piles])
        floor = min(floor, aim + excess)
        layer, spare = spare, layer
    return Sweep(_line(row, steps, piles), min(floor, piles))


def _line(row: Row, steps: Steps, piles: int) -> tuple[Move, ...]:
    """Follow the last layer's best row back to the start, and name the moves that made it."""
    path: list[int] = []
    index = 0
    for layer in range(piles, len(row)):
        path.append(steps.item(layer, index))
        index = path[-1] >> PARENT
    tops, line = list(row.tops), []
    for step in reversed(path):
        source = len(tops) - 1 - (step >> PILE & 63)
        target = source - (LEAP if step & 1 else SLIDE)
        line.append(Move(tops[source], tops[target]))
        tops[target] = tops.pop(source)
    return tuple(line)


@inline
def _hash(row: Packed) -> int:
    mixed = 0
    for plane in range(6):
        mixed = (mixed + row[plane]) * 0x2545F4914F6CDD1D
    return mixed >> 44 & (1 << PROMISE - HASH) - 1


@kernel
def _expand(
    layer: Integers, size: int, piles: int, aim: int, ceiling: int, candidates: Integers
) -> int:
    """List every move of every row that may still end within the ceiling, and count them."""
    found = 0
    for parent in range(size):
        row = load(layer, parent)
        for leap in range(2):
            distance = LEAP if leap else SLIDE
            movers = matches(row, piles, distance)
            while movers:
                pile = movers & -movers
                movers ^= pile
                child = play(row, pile, distance)
                bound = lower_bound(child, piles - 1)
                if bound <= ceiling:
                    candidates[found] = (
                        max(bound - aim, 0) << EXCESS
                        | (~promise(child, piles - 1) & (1 << EXCESS - PROMISE) - 1) << PROMISE
                        | _hash(child) << HASH
                        | parent << PARENT
                        | count(pile - 1) << PILE
                        | leap
                    )
                    found += 1
    return found


@kernel
def _select(layer: Integers, candidates: Integers, kept: Integers, steps: Steps) -> tuple[int, int]:
    """Keep the first different rows that fit. Say how many, and the least excess of the rest."""
    size, last = 0, load(layer, 0)
    for candidate in candidates:
        step = candidate & STEP
        pile, distance = 1 << (step >> PILE & 63), LEAP if step & 1 else SLIDE
        row = play(load(layer, step >> PARENT), pile, distance)
        if row == last:
            continue
        if size == len(kept):
            return size, candidate >> EXCESS
        for word in range(7):
            kept[size, word] = row[word]
        steps[size] = step
        size, last = size + 1, row
    return size, NONE_DROPPED
