"""The exact chance that random play folds a short row into one pile, and a line that does it.

A position's chance is the mean of the chances after each of its legal moves, and that of one pile
is 1. The search is depth first, and stores each position's chance in a hash table, because many
orders of moves lead to the same top cards. Positions are compared in full. One whose lower bound
is above a single pile has no chance, and is not searched (`game.solver.search` says why).

Most shuffles have few positions, so the table starts small, and the search begins again with a
larger one whenever it is half full.
"""

from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.rules import DECK, LEAP, SLIDE, Level, Move, Row
from game.solver.jit import count, inline, kernel
from game.solver.packed import Integers, Packed, load, lower_bound, matches, pack, play

LONGEST = Level.PUZZLE.size
# This many fill a table of 200 MB. The rows with most are long, and nearly all of one suit.
MOST_POSITIONS = 1 << 22

Floats = NDArray[np.float64]

# A level of the stack holds a packed position, its slides and leaps that are left to try, and how
# many moves it has.
_SLIDES, _LEAPS, _MOVES = 7, 8, 9
_TABLE_FULL = -1.0
_GROWTH = 8


class Odds(NamedTuple):
    row: Row
    chance: float
    """That random legal moves fold the row into one pile."""
    line: tuple[Move, ...]
    """It does so, always by the move that leaves the best chance. Empty if no line does."""
    has_losing_start: bool
    """Some first move leaves no way to win."""

    @property
    def can_be_won(self) -> bool:
        return self.chance > 0


class TooManyPositions(Exception):
    pass


def odds_of(row: Row) -> Odds:
    """Search a row of up to 18 piles whole. It raises TooManyPositions rather than guess."""
    return _RandomPlay(row, MOST_POSITIONS).odds()


def find_row(size: int, lowest: float, highest: float, shuffler: Random) -> Odds:
    """Shuffle until a row's chance is within these bounds, and some first move loses it."""
    while True:
        # A row with very many positions is slow to search, and nearly always too easy.
        search = _RandomPlay(Row.deal(shuffler.sample(DECK, size)), MOST_POSITIONS >> 6)
        try:
            chance = search.chance(search.row)
            if chance and lowest <= chance <= highest and (odds := search.odds()).has_losing_start:
                return odds
        except TooManyPositions:
            continue


class _RandomPlay:
    """The chances of one row and of the positions that follow from it."""

    def __init__(self, row: Row, most_positions: int) -> None:
        if len(row) > LONGEST:
            raise ValueError(f"The exact search takes at most {LONGEST} piles.")
        self.row, self._most_slots = row, 2 * most_positions
        self._stack = np.zeros((len(row), _MOVES + 1), np.int64)
        self._sums = np.zeros(len(row))
        self._clear(1 << max(len(row) - 3, 5))

    def odds(self) -> Odds:
        chance, position, line = self.chance(self.row), self.row, []
        starts = [self.chance(self.row.play(move)) for move in self.row.legal_moves()]
        while chance and len(position) > 1:
            after = {move: position.play(move) for move in position.legal_moves()}
            line.append(max(after, key=lambda move: self.chance(after[move])))
            position = after[line[-1]]
        return Odds(self.row, chance, tuple(line), has_losing_start=not all(starts))

    def chance(self, row: Row) -> float:
        self._stack[0, :_SLIDES] = pack(row)[0]
        while (
            found := _search(self._stack, self._sums, len(row), self._keys, self._chances)
        ) == _TABLE_FULL:
            if len(self._chances) >= self._most_slots:
                raise TooManyPositions
            self._clear(len(self._chances) * _GROWTH)
        return found

    def _clear(self, slots: int) -> None:
        slots = min(slots, self._most_slots)
        # The row after the last slot counts the slots in use.
        self._keys, self._chances = np.zeros((slots + 1, 2), np.int64), np.empty(slots)


@inline
def _key(row: Packed, piles: int) -> tuple[int, int]:
    """The whole position in two integers. The first is never 0, which marks a free slot."""
    first = ((piles << LONGEST | row[0]) << LONGEST | row[1]) << LONGEST | row[2]
    return first, (row[3] << LONGEST | row[4]) << LONGEST | row[5]


@inline
def _slot(keys: Integers, first: int, second: int) -> int:
    """Where the key is stored, or else the free slot where it belongs."""
    last = len(keys) - 2
    mixed = (first * 0x2545F4914F6CDD1D + second) * 0x2545F4914F6CDD1D
    slot = (mixed ^ mixed >> 20) >> 20 & last
    while keys[slot, 0] and (keys[slot, 0] != first or keys[slot, 1] != second):
        slot = slot + 1 & last
    return slot


@kernel
def _search(stack: Integers, sums: Floats, size: int, keys: Integers, chances: Floats) -> float:
    """The chance of the position at the foot of the stack. Level N is the one after N moves."""
    made, row, is_new, slots = 0, load(stack, 0), True, len(chances)
    while True:
        piles = size - made
        if not is_new and stack[made, _SLIDES] | stack[made, _LEAPS]:
            column = _SLIDES if stack[made, _SLIDES] else _LEAPS
            pile = stack[made, column] & -stack[made, column]
            stack[made, column] ^= pile
            row = play(row, pile, SLIDE if column == _SLIDES else LEAP)
            made, is_new = made + 1, True
            continue
        if piles == 1 or (is_new and lower_bound(row, piles) > 1):
            chance = 1.0 if piles == 1 else 0.0
        else:
            first, second = _key(row, piles)
            slot = _slot(keys, first, second)
            if keys[slot, 0]:
                chance = chances[slot]
            elif is_new:
                for plane in range(_SLIDES):
                    stack[made, plane] = row[plane]
                slides, leaps = matches(row, piles, SLIDE), matches(row, piles, LEAP)
                stack[made, _SLIDES], stack[made, _LEAPS] = slides, leaps
                stack[made, _MOVES], sums[made] = count(slides) + count(leaps), 0.0
                is_new = False
                continue
            elif 2 * keys[slots, 0] >= slots:
                return _TABLE_FULL
            else:
                chance = sums[made] / max(stack[made, _MOVES], 1)
                keys[slot, 0], keys[slot, 1], chances[slot] = first, second, chance
                keys[slots, 0] += 1
        if made == 0:
            return chance
        made -= 1
        sums[made] += chance
        row, is_new = load(stack, made), False
