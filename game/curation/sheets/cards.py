import re
import unicodedata

from common.refusals import Malformed
from game.puzzles.bands import SIZES
from game.rules import DECK, Card, Row, is_card, parse_card, parse_row

# Far more than 52 cards take, however they are spaced.
LONGEST_LINE = 5000


def words(text: str) -> list[str]:
    """Split pasted text into words, dropping invisible marks and narrowing wide letters."""
    return re.findall(r"[^\s,;\u200b\ufeff]+", unicodedata.normalize("NFKC", text[:LONGEST_LINE]))


def count_cards(text: str) -> int:
    return sum(map(is_card, words(text)))


def read_row(text: str) -> Row:
    """1 to 52 different cards."""
    if len(text) > LONGEST_LINE:
        raise Malformed("This line is far longer than 52 cards. Put each deal on its own line.")
    return parse_row(" ".join(words(text)))


def read_deal(text: str) -> Row:
    """The whole deck. A card that is there twice usually stands for one that is missing."""
    typed = words(text)
    missing = []
    if typed and all(map(is_card, typed)):
        missing = sorted(set(DECK) - set(map(parse_card, typed)), key=DECK.index)
    try:
        row = read_row(text)
    except Malformed as error:
        raise Malformed(f"{error} {_say_missing(missing)}" if missing else error) from None
    if missing:
        raise Malformed(f"A deal has 52 cards, and this has {len(row)}. {_say_missing(missing)}")
    return row


def read_puzzle(text: str) -> Row:
    if len(row := read_row(text)) not in SIZES:
        raise Malformed(f"A puzzle has {SIZES[0]} to {SIZES[-1]} cards, and this has {len(row)}.")
    return row


def _say_missing(cards: list[Card]) -> str:
    more = f" and {len(cards) - 6} more" if len(cards) > 6 else ""
    return f"Missing: {', '.join(map(str, cards[:6]))}{more}."
