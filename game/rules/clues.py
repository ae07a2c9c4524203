"""A deal's clue: a rank whose cards are worth keeping uncovered, to sweep up at the end."""

from game.rules.cards import RANK_NAMES
from game.rules.rows import Move, Row

SWEEP_FROM = 8
"""With this many piles or fewer, the clue's cards are free to move and to be covered."""


def ranks_from_the_right(row: Row) -> list[str]:
    """Every rank, starting with the one whose cards lie furthest right."""
    places = dict.fromkeys(RANK_NAMES, 0)
    for place, card in enumerate(row.tops):
        places[card.rank] += place
    return sorted(places, key=places.__getitem__, reverse=True)


def moves_that_honour(row: Row, clue: str) -> list[Move]:
    """The legal moves that cover a clue's card only when forced, and move one only when need be."""
    moves = row.legal_moves()
    if len(row) > SWEEP_FROM:
        moves = [move for move in moves if move.target.rank != clue] or moves
        moves = [move for move in moves if move.source.rank != clue] or moves
    return moves
