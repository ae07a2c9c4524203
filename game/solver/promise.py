"""How promising a row looks. This only orders the search: no verdict depends on it."""

import numpy as np
from game.solver.jit import count, inline
from game.solver.packed import CARDS, SUIT, Packed, matches, same_rank, card_at

W = [np.array([9, 8, 22, 13, 2, 31, 16, 43, -2, 12, 12, -7, 25, -8, -9, 14], np.int64)]


@inline
def promise(row: Packed, piles: int, w) -> int:
    m1, m2, m3, m4 = (
        matches(row, piles, 1),
        matches(row, piles, 2),
        matches(row, piles, 3),
        matches(row, piles, 4),
    )
    cards = row[CARDS]
    a, b, c, d = (
        count(cards & SUIT),
        count(cards >> 16 & SUIT),
        count(cards >> 32 & SUIT),
        count(cards >> 48),
    )
    pairs = count(cards & cards >> 16) + count(cards & cards >> 32) + count(cards & cards >> 48)
    r1, r2, r3, r4 = (
        same_rank(row, piles, 1),
        same_rank(row, piles, 2),
        same_rank(row, piles, 3),
        same_rank(row, piles, 4),
    )
    tail = count(r1 & 127 | (r2 & 63) << 8 | (r3 & 31) << 16 | (r4 & 15) << 24)
    last = count(card_at(row, 1) - 1)
    kin = count(cards >> (last & 15) & 0x0001000100010001)
    suit = count(cards >> (last & 48) & SUIT)
    near = m1 | m1 << 1 | m3 | m3 << 3
    near2 = near | m2 | m2 << 2
    rk = (
        ~(
            (row[0] ^ -(row[0] & 1))
            | (row[1] ^ -(row[1] & 1))
            | (row[2] ^ -(row[2] & 1))
            | (row[3] ^ -(row[3] & 1))
        )
        & (1 << piles) - 1
    )
    return (
        w[0] * count(m1)
        + w[1] * count(m2)
        + w[2] * count(m3)
        + w[3] * count(m4)
        + w[4] * (a * a + b * b + c * c + d * d)
        + w[5] * pairs
        + w[6] * tail
        + w[7] * kin
        + w[8] * suit
        + w[9] * count(near)
        + w[10] * count(near2)
        + w[11] * count((m1 | m3) & 7)
        + w[12] * count(rk & 255)
        + w[13] * (count(r1 | r3) + count(r2 | r4))
        + w[14] * ((a > 0) + (b > 0) + (c > 0) + (d > 0))
        + w[15] * count(near2 & 255)
    )
