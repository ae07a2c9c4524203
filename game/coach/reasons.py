"""Why a row cannot be won, where that is both proved and simple enough to say.

Covered cards never come back, so some reasons follow from the top cards alone. The others come
from visiting every row that can follow. If those are too many, there is no reason, never a guess.
It needs only the rules, so a web process may use it on a short row.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations

from game.rules import LEAP, SLIDE, Card, Row

MOST_ROWS = 50_000
# A player can check this many moves in their head. Any more would only say "it loses".
FEW_MOVES = 4


class Cause(StrEnum):
    STUCK = "stuck"
    """There is no legal move."""
    NO_MATCH = "no_match"
    """No other top card shares the card's suit or rank."""
    CUT_OFF = "cut_off"
    """The cards match only each other."""
    ONE_LINK = "one_link"
    """The first card is the leftmost, and the rest match only it and each other."""
    STRANDED = "stranded"
    """No line moves or covers the card."""
    LAST_PILE = "last_pile"
    """The card is the rightmost, and no line brings it into the first pile."""
    NO_WAY_HOME = "no_way_home"
    """No line brings the card into the first pile, on top or covered."""
    NOT_BOTH = "not_both"
    """Some line brings either of the two cards into the first pile, but none brings both."""
    DEAD_END = "dead_end"
    """The longest line has `moves` moves."""


@dataclass(frozen=True)
class Reason:
    cause: Cause
    cards: tuple[Card, ...] = ()
    moves: int | None = None


def why_lost(row: Row, goal: int, *, most_rows: int = MOST_ROWS) -> Reason | None:
    """The plainest reason why no line reaches the goal. None says nothing about the row."""
    if len(row) <= goal:
        return None
    if not row.legal_moves():
        return Reason(Cause.STUCK)
    # These show that two piles will stay apart, which loses only a game for one pile.
    if goal == 1 and (reason := _unlinked(row.tops) or _out_of_reach(row.tops, most_rows)):
        return reason
    return _dead_end(row, goal)


def _unlinked(tops: Sequence[Card]) -> Reason | None:
    if apart := _smallest_group(tops):
        return Reason(Cause.NO_MATCH if len(apart) == 1 else Cause.CUT_OFF, apart)
    # The leftmost card never moves, so it is covered once and can serve only one group.
    if apart := _smallest_group(tops[1:]):
        return Reason(Cause.ONE_LINK, (tops[0], *apart))
    return None


def _smallest_group(cards: Sequence[Card]) -> tuple[Card, ...]:
    """The fewest cards that match none of the others, or none if all are linked."""
    groups: list[set[Card]] = []
    for card in cards:
        linked = [group for group in groups if any(map(card.matches, group))]
        groups = [group for group in groups if group not in linked] + [{card}.union(*linked)]
    smallest = min(groups, key=len) if len(groups) > 1 else set()
    return tuple(card for card in cards if card in smallest)


class _TooManyRows(Exception):
    pass


class _Futures:
    """Every row that can follow from one. `Row.play` would take many times as long.

    A card is its place in the starting row, and a row is those bytes. A set of cards has a bit for
    each, and a set of pairs is a square of bits, with a line and a column for each card.
    """

    def __init__(self, tops: Sequence[Card], most_rows: int) -> None:
        self.size, self.most_rows = len(tops), most_rows
        self.matches = [[card.matches(other) for other in tops] for card in tops]
        self.line = (1 << self.size) - 1
        self.column = sum(self.pair(card, 0) for card in range(self.size))
        self.touched = 0
        self.known: dict[bytes, int] = {}

    def pair(self, one: int, other: int) -> int:
        return 1 << one * self.size + other

    def homeward(self, row: bytes) -> int:
        """The pairs of top cards that some line of play brings together in the first pile."""
        if len(self.known) > self.most_rows:
            raise _TooManyRows
        found = self.pair(row[0], row[0])
        for distance in (SLIDE, LEAP):
            for onto in range(len(row) - distance):
                at = onto + distance
                source, target = row[at], row[onto]
                if not self.matches[source][target]:
                    continue
                self.touched |= 1 << source | 1 << target
                after = row[:onto] + row[at : at + 1] + row[onto + 1 : at] + row[at + 1 :]
                later = self.known.get(after) or self.homeward(after)
                # A covered card goes wherever the card on top of it goes.
                later |= (later >> source & self.column) << target
                found |= later | (later >> source * self.size & self.line) << target * self.size
        self.known[row] = found
        return found


def _out_of_reach(tops: Sequence[Card], most_rows: int) -> Reason | None:
    """The first pile never moves, so in a win every card ends up in it."""
    futures = _Futures(tops, most_rows)
    try:
        homeward = futures.homeward(bytes(range(len(tops))))
    except _TooManyRows:
        return None
    from_the_right = range(len(tops))[::-1]
    for card in from_the_right:
        if not futures.touched >> card & 1:
            return Reason(Cause.STRANDED, (tops[card],))
    for card in from_the_right:
        if not homeward & futures.pair(card, card):
            cause = Cause.LAST_PILE if card == len(tops) - 1 else Cause.NO_WAY_HOME
            return Reason(cause, (tops[card],))
    for right, left in combinations(from_the_right, 2):
        if not homeward & futures.pair(left, right):
            return Reason(Cause.NOT_BOTH, (tops[left], tops[right]))
    return None


def _dead_end(row: Row, goal: int) -> Reason | None:
    most = min(FEW_MOVES, len(row) - goal - 1)
    longest = _longest_line(row, most + 1)
    return Reason(Cause.DEAD_END, moves=longest) if longest <= most else None


def _longest_line(row: Row, enough: int) -> int:
    longest = 0
    for move in row.legal_moves() if enough else ():
        longest = max(longest, 1 + _longest_line(row.play(move), enough - 1))
        if longest == enough:
            break
    return longest
