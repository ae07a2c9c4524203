"""Titles and notes on their way into and out of a spreadsheet."""

import re
import unicodedata

from common.refusals import Malformed

SAVE_AS = "Save it as .xlsx or “CSV UTF-8” in a spreadsheet, or as UTF-8 in a text editor."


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


def lost_in_saving(exported: str, text: str) -> str:
    """The characters that a plain CSV, which has few, seems to have written as question marks."""
    if text.count("?") <= exported.count("?"):
        return ""
    return "".join(dict.fromkeys(c for c in exported if not c.isascii() and c not in text))
