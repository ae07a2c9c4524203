"""What may be a name, and when two names could pass for each other."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import CharField, Func

MAX_LENGTH = 30
TAKEN = "That name, or one that looks like it, is taken."

_PUNCTUATION = " _-.'’"
# Unicode counts these as letters or marks, but they draw nothing.
_INVISIBLE = re.compile("FILLER|VARIATION SELECTOR|GRAPHEME JOINER|VOWEL INHERENT")
# A capital I passes for l, and case is ignored, so i goes with them.
_ASCII_FOLDS = {"I": "l", "i": "l", "1": "l", "0": "o"}


def normalise(name: str) -> str:
    """One spelling for what keyboards send in several, such as é or a full-width A."""
    return " ".join(unicodedata.normalize("NFKC", name).split())


def validate_name(name: str) -> None:
    kinds = "".join(map(_kind, name))
    if "?" in kinds or "L" not in kinds:
        raise ValidationError("Use letters or digits, with spaces or - _ . ' if you like.")
    if re.search("(^|P)M|M{4}", kinds):
        raise ValidationError("Accents belong on a letter, three at most.")


def _kind(character: str) -> str:
    """A Letter or digit, a Mark on one, Punctuation, or ? for what no name holds."""
    if character in _PUNCTUATION:
        return "P"
    if _INVISIBLE.search(unicodedata.name(character, "")):
        return "?"
    if character.isalpha() or character.isdecimal():
        return "L"
    return "M" if unicodedata.category(character) in ("Mn", "Mc") else "?"


class Likeness(Func):
    """The same text for names that look alike: Bill, BILL, B1ll, and Вill with a Cyrillic В.

    Postgres computes it, so its unique index holds for bulk writes and raw SQL too. Accents count:
    José is not Jose. A dot above does not, because on an i it cannot be seen.
    """

    arity = 1
    output_field = CharField()

    def as_sql(self, compiler: Any, *args: Any, **kwargs: Any) -> tuple[str, tuple[Any, ...]]:
        name, params = compiler.compile(self.source_expressions[0])
        folds = _folds()
        sql = f"replace(lower(translate(normalize({name}, NFKD), %s, %s)), 'rn', 'm')"
        # translate() drops a character that has no partner.
        return sql, (*params, "".join(folds) + "\N{COMBINING DOT ABOVE}", "".join(folds.values()))


@cache
def _folds() -> dict[str, str]:
    """From each letter or digit to the one that stands for all that look like it."""
    first = {letter: min(twins) for twins in _look_alikes() for letter in twins}
    plain = {letter: twin for letter, twin in first.items() if twin.isascii()}
    # Cyrillic к is no k, but its capital is a K.
    other_case = {letter.swapcase(): twin for letter, twin in plain.items()}
    return _ASCII_FOLDS | {
        letter: _ASCII_FOLDS.get(twin, twin.lower())
        for letter, twin in sorted((first | other_case | plain).items())
        if letter != twin and _is_kept(letter) and not letter.isascii()
    }


def _look_alikes() -> Iterator[set[str]]:
    """The sets of characters that Unicode calls confusable, each set after its subsets."""
    from confusable_homoglyphs.confusables import confusables_data  # A megabyte, seldom needed.

    for character, twins in sorted(confusables_data.items(), key=lambda item: len(item[1])):
        listed = [character, *(twin["c"] for twin in twins)]
        # The table wraps right-to-left letters in direction marks.
        yield set(filter(_is_kept, (text.strip("\N{LEFT-TO-RIGHT MARK}") for text in listed)))


def _is_kept(text: str) -> bool:
    """Whether this is a character that a normalised name can hold, other than an accent."""
    return len(text) == 1 and _kind(text) in "LP" and unicodedata.is_normalized("NFKD", text)
