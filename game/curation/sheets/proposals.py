"""What each line of an upload asks for, before the schedule has a say."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from itertools import islice
from reprlib import repr as quote
from typing import TypeVar

from game.curation.models import NOTE_LENGTH, TITLE_LENGTH
from game.curation.sheets.cards import read_deal, words
from game.curation.sheets.dates import Order, read_date
from game.curation.sheets.errors import Unreadable
from game.curation.sheets.reading import Entry, Sheet
from game.curation.sheets.text import from_cell, keyword, tidy
from game.rules import DECK, Level

MOST_DEALS = 2000
T = TypeVar("T")


@dataclass
class Proposal:
    line: int
    cards: str = ""
    day: date | None = None
    level: Level | None = None
    title: str = ""
    note: str = ""
    faults: list[str] = field(default_factory=list)


def read_proposals(sheet: Sheet, order: Order) -> list[Proposal]:
    entries = list(islice(sheet.entries, MOST_DEALS + 1))
    if len(entries) > MOST_DEALS:
        raise Unreadable(
            f"There are more than {MOST_DEALS:,} deals. Split them into smaller files."
        )
    if not entries:
        raise Unreadable("There are no deals. Put each deal's 52 cards on a line.")
    return [_read(entry, order) for entry in _join_wrapped(entries)]


def _join_wrapped(entries: list[Entry]) -> list[Entry]:
    """One deal may be pasted over several lines, such as four of 13 cards."""
    if len(entries) > len(DECK) or any(e != Entry(e.line, e.cards) for e in entries):
        return entries
    cards = " ".join(entry.cards for entry in entries)
    return [Entry(entries[0].line, cards)] if len(words(cards)) == len(DECK) else entries


def _read(entry: Entry, order: Order) -> Proposal:
    faults: list[str] = []

    def attempt(read: Callable[[], T]) -> T | None:
        try:
            return read()
        except Unreadable as error:
            faults.append(str(error))
            return None

    return Proposal(
        entry.line,
        cards=attempt(lambda: str(read_deal(entry.checked_cards))) or "",
        day=attempt(lambda: read_date(entry.date, order)) if entry.date else None,
        level=attempt(lambda: _read_level(entry.level)) if entry.level else None,
        title=attempt(lambda: _read_text(entry.title, "title", TITLE_LENGTH)) or "",
        note=attempt(lambda: _read_text(entry.note, "note", NOTE_LENGTH)) or "",
        faults=faults,
    )


def _read_level(text: str) -> Level:
    try:
        return Level(keyword(text))
    except ValueError:
        raise Unreadable(f"{quote(text)} is not a level. Write Classic or Relaxed.") from None


def _read_text(cell: str, name: str, longest: int) -> str:
    try:
        text = tidy(cell)
    except Unreadable as error:
        raise Unreadable(f"The {name} cannot be used. {error}") from None
    if len(text) > longest + 1 or len(text := from_cell(text)) > longest:
        raise Unreadable(f"The {name} has {len(text):,} characters, and the limit is {longest}.")
    return text
