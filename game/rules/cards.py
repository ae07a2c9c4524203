from typing import NamedTuple

from common.wording import gettext as _


def rank_names() -> dict[str, str]:
    numbers = {digit: digit for digit in "23456789"} | {"T": "10"}
    return {"A": _("ace"), **numbers, "J": _("jack"), "Q": _("queen"), "K": _("king")}


def suit_names() -> dict[str, str]:
    return {"C": _("clubs"), "D": _("diamonds"), "H": _("hearts"), "S": _("spades")}


def card_phrase() -> str:
    # Translators: A card's name. It goes into other sentences as it is, whatever its gender, so
    # word those to need no article or case ending on it.
    return _("%(rank)s of %(suit)s")


# For their keys, which are the notation.
RANK_NAMES, SUIT_NAMES = rank_names(), suit_names()
SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


class Card(NamedTuple):
    rank: str
    suit: str

    def __str__(self) -> str:
        return self.rank + self.suit

    @property
    def name(self) -> str:
        """The card as it is spoken: "queen of hearts"."""
        return card_phrase() % {"rank": rank_names()[self.rank], "suit": suit_names()[self.suit]}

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
