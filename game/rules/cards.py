from typing import NamedTuple

RANK_NAMES = {
    "A": "ace",
    **{digit: digit for digit in "23456789"},
    "T": "10",
    "J": "jack",
    "Q": "queen",
    "K": "king",
}
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


class Card(NamedTuple):
    rank: str
    suit: str

    def __str__(self) -> str:
        return self.rank + self.suit

    @property
    def name(self) -> str:
        """The card as it is spoken: "queen of hearts"."""
        return f"{RANK_NAMES[self.rank]} of {SUIT_NAMES[self.suit]}"

    @property
    def face(self) -> str:
        """The rank as it is printed on a card."""
        return "10" if self.rank == "T" else self.rank

    @property
    def label(self) -> str:
        """The card as it is written for people: "10♥"."""
        return self.face + SUIT_SIGNS[self.suit]

    def matches(self, other: "Card") -> bool:
        return self.suit == other.suit or self.rank == other.rank


DECK = tuple(Card(rank, suit) for suit in SUIT_NAMES for rank in RANK_NAMES)
