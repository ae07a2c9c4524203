"""The two simulated players that measure a deal. Like people, they step back when they are stuck.

Above 12 piles a player takes any move. From there on it takes the move after which the most of its
next few moves can be made. When stuck it steps back 2 to 5 moves, and up to two more for each time
that it has been stuck, until its moves run out. The taught player also honours the clue, by the
rule of `game.rules.clues`.
"""

import random
from typing import NamedTuple

import numpy as np

from game.rules import LEAP, RANK_NAMES, SLIDE, Row
from game.rules.clues import SWEEP_FROM
from game.solver.jit import inline, kernel
from game.solver.packed import Integers, Packed, load, matches, pack, play

LOOKS_AHEAD_FROM = 12
# A row of the table holds a packed position, and then its slides and leaps that are left to try.
_SLIDES, _LEAPS = 7, 8
_NO_RANK = -1
_TIES = 1 << 20


class SimulatedPlayer(NamedTuple):
    looks_ahead: int
    moves: int
    knows_the_clue: bool

    def play(self, row: Row, goal: int, clue: str, games: int, chance: random.Random) -> list[int]:
        """For each number of piles from the goal up, how many games got that far and no further."""
        table = np.zeros((len(row) + 1, _LEAPS + 1), np.int64)
        table[0, :_SLIDES] = pack(row)[0]
        rank = list(RANK_NAMES).index(clue) if clue and self.knows_the_clue else _NO_RANK
        ends, seed = np.zeros(max(len(row), goal) + 1, np.int64), chance.getrandbits(63)
        _play(table, ends, len(row), goal, rank, self.looks_ahead, self.moves, games, seed)
        return list(map(int, ends[goal:]))

    def win_rate(self, row: Row, goal: int, clue: str, games: int, chance: random.Random) -> float:
        return self.play(row, goal, clue, games, chance)[0] / games


CASUAL = SimulatedPlayer(looks_ahead=2, moves=150, knows_the_clue=False)
TAUGHT = SimulatedPlayer(looks_ahead=4, moves=400, knows_the_clue=True)


@inline
def _next(seed: int) -> int:
    """Our own generator (Knuth's constants), so that no upgrade can change a deal's estimate."""
    return seed * 6364136223846793005 + 1442695040888963407


@inline
def _below(seed: int, limit: int) -> int:
    return (seed >> 33 & 0x7FFFFFFF) * limit >> 31


@inline
def _store(table: Integers, made: int, row: Packed, piles: int) -> None:
    for plane in range(_SLIDES):
        table[made, plane] = row[plane]
    table[made, _SLIDES] = matches(row, piles, SLIDE)
    table[made, _LEAPS] = matches(row, piles, LEAP)


@inline
def _take_untried(table: Integers, made: int) -> Packed:
    """The row after one of this position's untried moves, which then counts as tried."""
    column = _SLIDES if table[made, _SLIDES] else _LEAPS
    pile = table[made, column] & -table[made, column]
    table[made, column] ^= pile
    return play(load(table, made), pile, SLIDE if column == _SLIDES else LEAP)


@inline
def _honour_clue(table: Integers, made: int, piles: int, rank: int) -> None:
    """Drop the untried moves that cover or move a card of the rank, unless none would be left."""
    kept = (1 << piles) - 1
    for plane in range(4):
        kept &= table[made, plane] if rank >> plane & 1 else ~table[made, plane]
    for barred_slides, barred_leaps in ((kept >> SLIDE, kept >> LEAP), (kept, kept)):
        slides, leaps = table[made, _SLIDES] & ~barred_slides, table[made, _LEAPS] & ~barred_leaps
        if slides | leaps:
            table[made, _SLIDES], table[made, _LEAPS] = slides, leaps


@inline
def _moves_in_sight(table: Integers, start: int, size: int, goal: int, few: int) -> int:
    """How many of the next few moves can be made from this position. A win counts as all."""
    made, most = start, 0
    while made >= start:
        most = max(most, made - start)
        if most == few or size - made <= goal:
            return few
        if table[made, _SLIDES] | table[made, _LEAPS]:
            _store(table, made + 1, _take_untried(table, made), size - made - 1)
            made += 1
        else:
            made -= 1
    return most


@kernel
def _play(
    table: Integers,
    ends: Integers,
    size: int,
    goal: int,
    rank: int,
    few: int,
    moves: int,
    games: int,
    seed: int,
) -> None:
    """Count each game in `ends`, by its fewest piles. Row N of the table is after N moves."""
    for _ in range(games):
        made, furthest, times_stuck, left = 0, 0, 0, moves
        while left and size - made > goal:
            piles, chosen = size - made, load(table, made)
            _store(table, made, chosen, piles)
            if rank != _NO_RANK and piles > SWEEP_FROM:
                _honour_clue(table, made, piles, rank)
            most = -1
            while table[made, _SLIDES] | table[made, _LEAPS]:
                child, seed = _take_untried(table, made), _next(seed)
                appeal = _below(seed, _TIES)
                if piles <= LOOKS_AHEAD_FROM:
                    _store(table, made + 1, child, piles - 1)
                    appeal += _TIES * _moves_in_sight(table, made + 1, size, goal, few)
                if appeal > most:
                    chosen, most = child, appeal
            if most >= 0:
                _store(table, made + 1, chosen, piles - 1)
                made, left = made + 1, left - 1
                furthest = max(furthest, made)
            elif made == 0:
                break
            else:
                times_stuck, seed = times_stuck + 1, _next(_next(seed))
                back = 2 + _below(seed, 4) + _below(_next(seed), 1 + 2 * times_stuck)
                made, seed = max(made - back, 0), _next(seed)
        ends[max(size - furthest, goal)] += 1
