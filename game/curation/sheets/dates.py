"""Dates as spreadsheets write them. One that can be read two ways is never guessed."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime
from enum import StrEnum
from reprlib import repr as quote

from common.refusals import Malformed


class Order(StrEnum):
    UNKNOWN = ""
    DAY_FIRST = "day"
    MONTH_FIRST = "month"


_PLAIN = ["%Y %m %d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y", "%b %d %y"]
_DAY_FIRST = ["%d %m %Y", "%d %m %y"]
_MONTH_FIRST = ["%m %d %Y", "%m %d %y"]
_FORMATS = {
    Order.UNKNOWN: [*_PLAIN, *_DAY_FIRST, *_MONTH_FIRST, "%y %m %d"],
    Order.DAY_FIRST: [*_PLAIN, *_DAY_FIRST],
    Order.MONTH_FIRST: [*_PLAIN, *_MONTH_FIRST],
}
_WEEKDAY = r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*"
_MIDNIGHT = r"[ t](?:00?:00(?::00)?z?|12:00(?::00)? am)$"
_ORDINAL = r"(?<=\d)(?:st|nd|rd|th)\b"
_LONGEST = 60
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATELIKE = re.compile(
    rf"\d{{5}}|\d+(?:[-/.]\d+){{1,2}}|\d\d?\W{_MONTH}(?:\W\d+)?|{_MONTH}\W\d\d?(?:\W+\d+)?", re.I
)


def readings(text: str, order: Order = Order.UNKNOWN) -> list[date]:
    """Every date that the text could mean."""
    if len(text) > _LONGEST:
        return []
    text = unicodedata.normalize("NFKC", text).strip().lower()
    text = re.sub(f"{_WEEKDAY}|{_MIDNIGHT}|{_ORDINAL}", "", text)
    words = re.sub(r"\bsept\b", "sep", " ".join(re.findall(r"\w+", text)))
    # Every format has three parts and some digits, and trying them all is slow.
    if len(words.split()) != 3 or not re.search(r"\d", words):
        return []
    found = set()
    for form in _FORMATS[order]:
        with suppress(ValueError):
            found.add(datetime.strptime(words, form).date())  # noqa: DTZ007
    return sorted(found)


def settled_order(texts: Iterable[str]) -> Order:
    """The order of the dates that can be read only one way, unless they disagree."""
    certain = [text for text in set(texts) if len(readings(text)) == 1]
    orders = [
        order
        for order in (Order.DAY_FIRST, Order.MONTH_FIRST)
        if all(readings(text, order) for text in certain)
    ]
    return orders[0] if len(orders) == 1 else Order.UNKNOWN


def looks_like_a_date(text: str) -> bool:
    """Perhaps a faulty one: 2031-02-30, 5-Feb, or a spreadsheet's day number."""
    return len(text) <= _LONGEST and bool(_DATELIKE.fullmatch(text.strip()))


def read_date(text: str, order: Order) -> date:
    match readings(text, order):
        case [day]:
            return day
        case [] if text.isdecimal():
            raise Malformed(
                f"The date {quote(text)} is a plain number. In the spreadsheet, format that "
                "column as dates like 2031-12-25 and save it again."
            )
        case []:
            raise Malformed(f"{quote(text)} is not a date. Write it like 2031-12-25.")
        case days:
            meanings = " or ".join(f"{day.day} {day:%B %Y}" for day in days)
            raise Malformed(
                f"The date {quote(text)} could be {meanings}. Choose how dates are written, "
                f"or write it like {days[-1]}."
            )
