"""Keeps a person's text as text in a spreadsheet."""

import calendar
import re
import unicodedata

# A spreadsheet reads dates and truth values in its own language, which may be any of the site's.
_OTHER_MONTHS = """
    Januar Februar März Mär Mrz Mai Juni Juli Oktober Okt Dezember Dez
    enero ene febrero marzo abril abr mayo junio julio agosto ago septiembre octubre noviembre
    diciembre dic
"""
_MONTHS = "|".join(
    [*calendar.month_name[1:], *calendar.month_abbr[1:], "Sept", *_OTHER_MONTHS.split()]
)
_TRUTH = "true|false|wahr|falsch|verdadero|falso"
_FORMULA = r"[=+\-@#].*"
_NUMBER_OR_DATE = rf"(?=.*\d)(?:[\W\d]|{_MONTHS}|am|pm|e|t)+"
_CONVERTED = re.compile(rf"'*+(?:{_FORMULA}|{_NUMBER_OR_DATE}|{_TRUTH})", re.IGNORECASE)


def to_cell(text: str) -> str:
    """Put an apostrophe before what a spreadsheet would take for a formula, number or date."""
    return f"'{text}" if _is_converted(text) else text


def from_cell(cell: str) -> str:
    """Undo `to_cell`. Any other apostrophe, as in 'Tis the season, belongs to the text."""
    return cell[1:] if cell.startswith("'") and _is_converted(cell[1:]) else cell


def _is_converted(text: str) -> bool:
    return bool(_CONVERTED.fullmatch(unicodedata.normalize("NFKC", text).strip()))
