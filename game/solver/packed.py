"""The rules again, on a row packed into seven integers, so that one step treats every pile.

A card is six bits: four for its rank, then two for its suit. Each of the first six integers holds
one of those bits for every pile, the rightmost pile in bit 0. The seventh is the set of the top
cards, 16 bits to a suit. A set of piles is an integer too, and one pile is a single bit.
"""

import numpy as np
from numpy.typing import NDArray

from game.rules import DECK, RANK_NAMES, SUIT_NAMES, Row
from game.solver.jit import inline

Packed = tuple[int, int, int, int, int, int, int]
Integers = NDArray[np.int64]

CARDS = 6
SUIT = 0xFFFF
_CODES = {
    card: list(SUIT_NAMES).index(card.suit) << 4 | list(RANK_NAMES).index(card.rank)
    for card in DECK
}


def pack(row: Row) -> Integers:
    """A table that holds this one row."""
    codes = np.array([_CODES[card] for card in reversed(row.tops)], np.int64)
    planes = (codes >> np.arange(6)[:, None] & 1) @ (1 << np.arange(len(row)))
    return np.array([[*planes, (1 << codes).sum()]], np.int64)


@inline
def load(table: Integers, index: int) -> Packed:
    row = table[index]
    return row[0], row[1], row[2], row[3], row[4], row[5], row[6]


@inline
def card_at(row: Packed, pile: int) -> int:
    """The pile's top card, as a set of one."""
    code = 0
    for plane in range(6):
        code |= (row[plane] & pile != 0) << plane
    return 1 << code


@inline
def _differ(plane: int, distance: int) -> int:
    return plane ^ plane >> distance


@inline
def same_rank(row: Packed, piles: int, distance: int) -> int:
    """The piles whose rank comes again this far to their left."""
    low = _differ(row[0], distance) | _differ(row[1], distance)
    high = _differ(row[2], distance) | _differ(row[3], distance)
    return ~(low | high) & (1 << piles) - 1 >> distance


@inline
def same_suit(row: Packed, piles: int, distance: int) -> int:
    return ~(_differ(row[4], distance) | _differ(row[5], distance)) & (1 << piles) - 1 >> distance


@inline
def matches(row: Packed, piles: int, distance: int) -> int:
    """The piles that match the one this far to their left: at 1 they can slide, at 3 leap."""
    return same_rank(row, piles, distance) | same_suit(row, piles, distance)


@inline
def _move(plane: int, pile: int, distance: int) -> int:
    plane ^= (plane ^ plane << distance) & pile << distance
    right = pile - 1
    return plane & right | plane >> 1 & ~right


@inline
def play(row: Packed, pile: int, distance: int) -> Packed:
    return (
        _move(row[0], pile, distance),
        _move(row[1], pile, distance),
        _move(row[2], pile, distance),
        _move(row[3], pile, distance),
        _move(row[4], pile, distance),
        _move(row[5], pile, distance),
        row[CARDS] ^ card_at(row, pile << distance),
    )


@inline
def _groups(cards: int) -> int:
    """Into how many groups the cards fall, when any two that match are in one group."""
    a, b, c, d = cards & SUIT, cards >> 16 & SUIT, cards >> 32 & SUIT, cards >> 48
    # Each suit in turn hands its ranks on to the later suits that share one, or else is a group.
    b, c, d, a = (
        b | (a if a & b else 0),
        c | (a if a & c else 0),
        d | (a if a & d else 0),
        0 if a & (b | c | d) else a,
    )
    c, d, b = c | (b if b & c else 0), d | (b if b & d else 0), 0 if b & (c | d) else b
    return (a != 0) + (b != 0) + (c != 0 and c & d == 0) + (d != 0)


@inline
def lower_bound(row: Packed, piles: int) -> int:
    """No line ends with fewer piles. The search module says why."""
    cards = row[CARDS]
    return max(_groups(cards), _groups(cards ^ card_at(row, 1 << piles - 1)))
