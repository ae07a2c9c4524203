"""What may be a name, and when two names could pass for each other."""

import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import CharField, Func
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

MAX_LENGTH = 30
TAKEN = gettext_lazy("That name, or one that looks like it, is taken.")

# A space, and what UAX #31 lets an identifier add (its tables 3a and 3b), except the colon.
_SEPARATORS = " '-.\u00b7\u058a\u05f3\u05f4\u0f0b\u2010\u2019\u2027\u30a0\u30fb"
_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"
# A joiner shapes the letter before it, so at the start, after ASCII or twice over it does nothing.
_IDLE_JOINERS = re.compile(f"(?<![^\\x00-\\x7f{_JOINERS}])[{_JOINERS}]")
# Unicode counts these as letters or marks, but they draw nothing.
_INVISIBLE = re.compile("FILLER|VARIATION SELECTOR|GRAPHEME JOINER|VOWEL INHERENT")
# After folding, every i is an l. Accents below the letter come before the dot.
_UNSEEN_DOT = "([lj][\u0316-\u0333]*)\N{COMBINING DOT ABOVE}+"


def normalise(name: str) -> str:
    """The name in one spelling, where keyboards send several, as for é or a full-width A."""
    name = _IDLE_JOINERS.sub("", unicodedata.normalize("NFKC", name))
    return " ".join(unicodedata.normalize("NFKC", name).split())


def validate_name(name: str) -> None:
    kinds = "".join(map(_kind, name))
    if "?" in kinds or "L" not in kinds:
        raise ValidationError(_("Use letters or digits, with spaces or - _ . ' if you like."))
    # Four is the limit of UTS #39. Vowel signs that take room of their own do not pile up.
    if re.search("(^|P)[MV]|(MV*){5}", kinds):
        raise ValidationError(_("Accents belong on a letter, four at most."))


def _kind(character: str) -> str:
    """A Letter or digit, a Mark on one, a Vowel sign beside one, Punctuation, or ? for neither."""
    category = unicodedata.category(character)
    if character in _JOINERS:
        return ""
    if character in _SEPARATORS or category == "Pc":
        return "P"
    if _INVISIBLE.search(unicodedata.name(character, "")):
        return "?"
    if character.isalpha() or f"a{character}".isidentifier():
        return {"Mn": "M", "Mc": "V"}.get(category, "L")
    return "?"


class Likeness(Func):
    """The same text for names that look alike: Bill, BILL, B1ll, and Вill with a Cyrillic В.

    Postgres computes it, so its unique index holds for bulk writes and raw SQL too. Accents count:
    José is not Jose. Joiners do not, nor does a dot above an i or a j, where it cannot be seen.
    """

    arity = 1
    output_field = CharField()

    def as_sql(self, compiler: Any, *args: Any, **kwargs: Any) -> tuple[str, tuple[Any, ...]]:
        name, params = compiler.compile(self.source_expressions[0])
        folds = _folds()
        folded = f"lower(translate(normalize({name}, NFKD), %s, %s))"
        sql = rf"replace(regexp_replace({folded}, '{_UNSEEN_DOT}', '\1', 'g'), 'rn', 'm')"
        # translate() drops a character that has no partner.
        return sql, (*params, "".join(folds) + _JOINERS, "".join(folds.values()))


@cache
def _folds() -> dict[str, str]:
    """A map from each character to the one that stands for all that look like it."""
    lines = Path(__file__).with_name("look_alikes.txt").read_text().splitlines()
    sets = ([chr(int(code, 16)) for code in line.split()] for line in lines if line[0] != "#")
    return {twin: first for first, *twins in sets for twin in twins}
