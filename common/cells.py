"""Keeps a person's text as text in a spreadsheet."""

import calendar
import re
import unicodedata

_MONTHS = "|".join([*calendar.month_name[1:], *calendar.month_abbr[1:], "Sept"])
_FORMULA = r"[=+\-@#].*"
_NUMBER_OR_DATE = rf"(?=.*\d)(?:[\W\d]|{_MONTHS}|am|pm|e|t)+"
_CONVERTED = re.compile(rf"'*+(?:{_FORMULA}|{_NUMBER_OR_DATE}|true|false)", re.IGNORECASE)


def to_cell(text: str) -> str:
    """Put an apostrophe before what a spreadsheet would take for a formula, number or date."""
    return f"'{text}" if _is_converted(text) else text


def from_cell(cell: str) -> str:
    """Undo `to_cell`. Any other apostrophe, as in 'Tis the season, belongs to the text."""
    return cell[1:] if cell.startswith("'") and _is_converted(cell[1:]) else cell


def _is_converted(text: str) -> bool:
    return bool(_CONVERTED.fullmatch(unicodedata.normalize("NFKC", text).strip()))
