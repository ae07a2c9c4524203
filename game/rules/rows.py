from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from common.refusals import Illegal
from common.wording import gettext as _
from game.rules.cards import Card

SLIDE = 1
LEAP = 3


class Move(NamedTuple):
    """The pile topped by `source` goes onto the pile topped by `target`."""

    source: Card
    target: Card

    def __str__(self) -> str:
        return f"{self.source}>{self.target}"


class Pile(NamedTuple):
    top: Card
    size: int


@dataclass(frozen=True, slots=True)
class Row:
    """The piles from left to right. Covered cards never matter again, so they are only counted."""

    tops: tuple[Card, ...]
    sizes: tuple[int, ...]

    @classmethod
    def deal(cls, cards: Iterable[Card]) -> "Row":
        tops = tuple(cards)
        return cls(tops, (1,) * len(tops))

    def __len__(self) -> int:
        return len(self.tops)

    def __str__(self) -> str:
        return " ".join(map(str, self.tops))

    @property
    def piles(self) -> list[Pile]:
        return list(map(Pile, self.tops, self.sizes))

    def moves_from(self, place: int) -> list[Move]:
        """The legal moves of the pile at this place, the slide before the leap."""
        return self._moves_from([place])

    def legal_moves(self) -> list[Move]:
        return self._moves_from(range(len(self)))

    def _moves_from(self, places: Iterable[int]) -> list[Move]:
        tops = self.tops
        return [
            Move(tops[place], tops[target])
            for place in places
            for target in (place - SLIDE, place - LEAP)
            if target >= 0 and tops[place].matches(tops[target])
        ]

    def place(self, card: Card) -> int:
        """Where the pile topped by this card lies, counted from 0."""
        try:
            return self.tops.index(card)
        except ValueError:
            refusal = _("The %(card)s is not on top of a pile.")
            raise Illegal(refusal % {"card": card.name}) from None

    def distance(self, move: Move) -> int:
        return self.place(move.source) - self.place(move.target)

    def play(self, move: Move) -> "Row":
        source, target = self.place(move.source), self.place(move.target)
        if source - target not in (SLIDE, LEAP):
            raise Illegal(_("A pile moves only one or three places to its left."))
        if not move.source.matches(move.target):
            refusal = _("The %(source)s and the %(target)s share neither suit nor rank.")
            raise Illegal(refusal % {"source": move.source.name, "target": move.target.name})
        tops, sizes = list(self.tops), list(self.sizes)
        tops[target] = tops.pop(source)
        sizes[target] += sizes.pop(source)
        return Row(tuple(tops), tuple(sizes))

    def replay(self, line: Iterable[Move]) -> "Row":
        row = self
        for move in line:
            row = row.play(move)
        return row

    def positions(self, line: Iterable[Move]) -> list["Row"]:
        """This row, then the row after each move of the line."""
        rows = [self]
        for move in line:
            rows.append(rows[-1].play(move))
        return rows
