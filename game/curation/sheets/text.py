"""Titles and notes on their way into and out of a spreadsheet."""

import calendar
import re
import unicodedata

from game.common.refusals import Malformed

SAVE_AS = "Save it as .xlsx or “CSV UTF-8” in a spreadsheet, or as UTF-8 in a text editor."
_MONTHS = "|".join([*calendar.month_name[1:], *calendar.month_abbr[1:], "Sept"])
_FORMULA = r"[=+\-@#].*"
_NUMBER_OR_DATE = rf"(?=.*\d)(?:[\W\d]|{_MONTHS}|am|pm|e|t)+"
_CONVERTED = re.compile(rf"'*+(?:{_FORMULA}|{_NUMBER_OR_DATE}|true|false)", re.IGNORECASE)


def require_plain(text: str) -> None:
    if "\0" in text:
        line = len(text[: text.index("\0") + 1].splitlines())
        raise Malformed(f"Line {line} holds a NUL character, so it is not plain text. {SAVE_AS}")


def keyword(text: str) -> str:
    """A column's name or a level, whatever its case, width and punctuation."""
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()))


def tidy(text: str) -> str:
    """A title or a note as it is stored: one line, with single spaces."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    for character in text:
        if unicodedata.category(character) == "Cc":
            raise Malformed(f"It holds the control character U+{ord(character):04X}. Retype it.")
    return text


def to_cell(text: str) -> str:
    """Put an apostrophe before what a spreadsheet would take for a formula, number or date."""
    return f"'{text}" if _is_converted(text) else text


def from_cell(cell: str) -> str:
    """Undo `to_cell`. Any other apostrophe, as in 'Tis the season, belongs to the text."""
    return cell[1:] if cell.startswith("'") and _is_converted(cell[1:]) else cell


def _is_converted(text: str) -> bool:
    return bool(_CONVERTED.fullmatch(unicodedata.normalize("NFKC", text).strip()))
