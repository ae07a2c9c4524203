"""Finding rows that make puzzles, by exhaustive search. It needs neither Django nor numba."""

import math
from random import Random
from typing import NamedTuple

from game.rules import DECK, LEAP, SLIDE, Level, Move, Row

SIZES = range(5, Level.PUZZLE.size + 1)

# The rating of a puzzle that random play wins half the time, and what each tenfold of the odds
# against it adds. At that slope, simulated players win as often as their ratings predict.
EVEN_RATING = 700
POINTS_A_TENFOLD = 260
# A long row of one or two suits has millions of positions, and would hold a worker for minutes.
MOST_POSITIONS = 300_000


class Analysis(NamedTuple):
    row: Row
    line: tuple[Move, ...]
    """It folds the row to one pile."""
    chance: float
    """That random legal moves do so."""
    mean_piles: float
    """What random legal moves leave."""
    has_losing_start: bool

    @property
    def rating(self) -> float:
        return EVEN_RATING + POINTS_A_TENFOLD * math.log10((1 - self.chance) / self.chance)


def analyse(row: Row) -> Analysis | None:
    """None unless the row is a puzzle: one first move keeps the win, and another loses it."""
    found = odds_of(row) if len(row) in SIZES else None
    return found if found and found.has_losing_start else None


def odds_of(row: Row) -> Analysis | None:
    """None if the row cannot be won, or has too many positions."""
    play = _RandomPlay(row)
    try:
        chance, mean_piles = play.outlook(row)
    except _TooManyPositions:
        return None
    if not chance:
        return None
    line, position = [], row
    while len(position) > 1:
        line.append(play.likeliest_move(position))
        position = position.play(line[-1])
    is_safe = all(play.chance(row.play(move)) for move in row.legal_moves())
    return Analysis(row, tuple(line), chance, mean_piles, has_losing_start=not is_safe)


def find_puzzle(size: int, shuffler: Random) -> Analysis:
    while not (found := analyse(Row.deal(shuffler.sample(DECK, size)))):
        continue
    return found


class _TooManyPositions(Exception):
    pass


class _RandomPlay:
    """What becomes of each position of one row, when every legal move is equally likely.

    A position is the bytes of its top cards' numbers, which is many times quicker than a `Row`.
    """

    def __init__(self, row: Row) -> None:
        self._numbers = {card: number for number, card in enumerate(row.tops)}
        self._matches = [[card.matches(other) for other in row.tops] for card in row.tops]
        self._known: dict[bytes, tuple[float, float]] = {}

    def outlook(self, row: Row) -> tuple[float, float]:
        """The chance of one pile, and the mean piles left."""
        tops = bytes(self._numbers[card] for card in row.tops)
        return self._known.get(tops) or self._search(tops)

    def chance(self, row: Row) -> float:
        return self.outlook(row)[0]

    def likeliest_move(self, row: Row) -> Move:
        return max(row.legal_moves(), key=lambda move: self.chance(row.play(move)))

    def _search(self, tops: bytes) -> tuple[float, float]:
        if len(self._known) > MOST_POSITIONS:
            raise _TooManyPositions
        moves, chance, piles = 0, 0.0, 0.0
        for source, card in enumerate(tops):
            matches = self._matches[card]
            for target in (source - SLIDE, source - LEAP):
                if target >= 0 and matches[tops[target]]:
                    moved = tops[source : source + 1]
                    after = tops[:target] + moved + tops[target + 1 : source] + tops[source + 1 :]
                    won, left = self._known.get(after) or self._search(after)
                    moves, chance, piles = moves + 1, chance + won, piles + left
        outlook = (chance / moves, piles / moves) if moves else (float(len(tops) == 1), len(tops))
        self._known[tops] = outlook
        return outlook
