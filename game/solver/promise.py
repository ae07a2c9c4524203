"""How promising a row looks. This only orders the search: no verdict depends on it.

The weights were fitted by a random search, for the share of random deals that a narrow beam wins.
They agree with the experts: keep whole ranks, and keep one of them near the right end to sweep up.
"""

from game.solver.jit import count, inline
from game.solver.packed import CARDS, SUIT, Packed, matches, same_rank

TAIL = 0b11111111
"""The last eight piles."""
BEFORE_LAST = 0b11110
"""The four piles before the last."""


@inline
def promise(row: Packed, piles: int) -> int:
    return _cards(row[CARDS]) + _neighbours(row, piles) + _sweepers(row, piles)


@inline
def _cards(cards: int) -> int:
    """Few suits and few ranks make for many matches, in whatever order the cards lie."""
    crowding = 0
    for suit in range(4):
        held = count(cards >> 16 * suit & SUIT)
        crowding += held * held
    pairs = count(cards & cards >> 16) + count(cards & cards >> 32) + count(cards & cards >> 48)
    return 4 * crowding + 53 * pairs


@inline
def _neighbours(row: Packed, piles: int) -> int:
    """Moves that are open now, and matches at distances 2 and 4, which one move may open."""
    slides, leaps = matches(row, piles, 1), matches(row, piles, 3)
    twos, fours = matches(row, piles, 2), matches(row, piles, 4)
    targets = slides << 1 | leaps << 3
    in_play = slides | leaps | targets
    in_touch = in_play | twos | twos << 2
    return (
        3 * count(slides)
        + 14 * count(twos)
        + 12 * count(leaps)
        + 21 * count(fours)
        + 30 * count(targets)
        + 10 * count(in_play)
        + 11 * count(in_touch)
        + 21 * count(in_touch & TAIL)
    )


@inline
def _sweepers(row: Packed, piles: int) -> int:
    """The last pile has nothing to its right, so it needs matches of its own to get home."""
    every = (1 << piles) - 1
    rank = every & _like_last(row[0]) & _like_last(row[1]) & _like_last(row[2]) & _like_last(row[3])
    suit = every & _like_last(row[4]) & _like_last(row[5])
    pairs = 0
    for distance in range(1, 5):
        pairs += count(same_rank(row, piles, distance) & TAIL >> distance)
    return (
        3 * piles * count(rank)
        + 33 * count(rank & TAIL)
        + 22 * count((rank | suit) & BEFORE_LAST)
        + 21 * pairs
    )


@inline
def _like_last(plane: int) -> int:
    return plane if plane & 1 else ~plane
