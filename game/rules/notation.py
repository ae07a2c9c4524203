"""Cards, rows and moves as text. One form is written; what people type is read."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import permutations, starmap
from reprlib import repr as quote

from common.refusals import Malformed
from common.wording import gettext as _
from game.rules.cards import DECK, SUIT_SIGNS, Card
from game.rules.rows import Move, Row

_OUTLINE_SIGNS = {"C": "♧", "D": "♢", "H": "♡", "S": "♤"}
# Phone keyboards follow a suit sign with a selector that asks for its emoji or text form.
_SELECTORS = "\ufe0e\ufe0f"
_SPELLINGS = {
    rank + suit: card
    for card in DECK
    for rank in (card.rank, card.face)
    for suit in (card.suit, SUIT_SIGNS[card.suit], _OUTLINE_SIGNS[card.suit])
}
# Every action reads its game's whole line, in the one form that is written.
_WRITTEN = {str(move): move for move in starmap(Move, permutations(DECK, 2))}
_WORD = re.compile(r"[^\s,;]+")


def is_card(text: str) -> bool:
    return _spelling(text) in _SPELLINGS


def parse_card(text: str) -> Card:
    """Read `TH`, `th`, `10H` or `10♥`."""
    try:
        return _SPELLINGS[_spelling(text)]
    except KeyError:
        refusal = _("%(text)s is not a card. Write the rank, then the suit: AS, 10H, 7C.")
        raise Malformed(refusal % {"text": quote(text)}) from None


def _spelling(text: str) -> str:
    return text.strip().rstrip(_SELECTORS).upper()


# Every action reads its deal, and most are on the same few.
@lru_cache(maxsize=1024)
def parse_row(text: str) -> Row:
    """Read 1 to 52 different cards, separated by white space, commas or semicolons."""
    cards = [parse_card(word) for word in _WORD.findall(text)]
    if not cards:
        raise Malformed(_("There are no cards."))
    if repeated := [str(card) for card, count in Counter(cards).items() if count > 1]:
        refusal = _("A card is there more than once: %(cards)s.")
        raise Malformed(refusal % {"cards": ", ".join(repeated)})
    return Row.deal(cards)


def parse_move(text: str) -> Move:
    source, arrow, target = text.partition(">")
    if not arrow:
        raise Malformed(_("%(text)s is not a move. Write it like 7H>7C.") % {"text": quote(text)})
    return Move(parse_card(source), parse_card(target))


def parse_line(text: str) -> tuple[Move, ...]:
    return tuple([_WRITTEN.get(word) or parse_move(word) for word in text.split()])


def format_line(line: Iterable[Move]) -> str:
    return " ".join(map(str, line))
