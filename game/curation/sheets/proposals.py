"""What each line of an upload asks for, before the schedule has a say."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from itertools import islice
from reprlib import repr as quote
from typing import TypeVar

from common.cells import from_cell
from common.refusals import Malformed
from game.curation.sheets.cards import read_deal, read_puzzle, words
from game.curation.sheets.dates import Order, read_date, readings, settled_order
from game.curation.sheets.marks import Mark, read_mark
from game.curation.sheets.reading import Sheet, SheetLine
from game.curation.sheets.text import keyword, tidy
from game.deals.models import NOTE_LENGTH, TITLE_LENGTH
from game.puzzles.bands import SIZES
from game.rules import DAILY_LEVELS, DECK, Level

MOST_DEALS = 2000
_NAMES = "ace two three four five six seven eight nine ten jack queen king"
_RANKS = dict(zip("A23456789TJQK", _NAMES.split(), strict=True))
_NO_DAY = "A deal has 52 cards, and this has {}. To make it a day’s puzzle, give it a date."
T = TypeVar("T")


@dataclass
class Proposal:
    line: int
    cards: str = ""
    day: date | None = None
    level: Level | None = None
    title: str = ""
    note: str = ""
    clue: str | None = None
    """A rank, or empty for the word “none”. None for an empty cell."""
    faults: list[str] = field(default_factory=list)
    mark: Mark | None = None
    columns: frozenset[str] = field(default=frozenset(), compare=False, repr=False)
    """Those that its table's header names."""

    @property
    def place(self) -> str:
        return f"{'Row' if self.columns else 'Line'} {self.line}"

    @property
    def has_date_column(self) -> bool:
        return "date" in self.columns

    @property
    def words(self) -> dict[str, str]:
        """An empty cell is among them, and a column that the table lacks is not."""
        cells = {"title": self.title, "note": self.note}
        return {name: text for name, text in cells.items() if text or name in self.columns}


def read_proposals(sheet: Sheet, order: Order) -> list[Proposal]:
    sheet_lines = list(islice(sheet.lines, MOST_DEALS + 1))
    if len(sheet_lines) > MOST_DEALS:
        raise Malformed(f"There are more than {MOST_DEALS:,} deals. Split them into smaller files.")
    if not sheet_lines:
        raise Malformed("There are no deals. Put each deal's 52 cards on a line.")
    order = (
        order or settled_order(each.date for each in sheet_lines) or _order_by_marks(sheet_lines)
    )
    return [_read(each, order, sheet.columns) for each in _join_wrapped(sheet_lines)]


def _order_by_marks(sheet_lines: list[SheetLine]) -> Order:
    """The order in which more of an export's dates are those that its marks record."""

    def in_place(order: Order) -> int:
        return sum(
            f"was:{day}:" in each.mark for each in sheet_lines for day in readings(each.date, order)
        )

    day_first, month_first = in_place(Order.DAY_FIRST), in_place(Order.MONTH_FIRST)
    if day_first == month_first:
        return Order.UNKNOWN
    return Order.DAY_FIRST if day_first > month_first else Order.MONTH_FIRST


def _join_wrapped(sheet_lines: list[SheetLine]) -> list[SheetLine]:
    """Join a deal that was pasted over several lines, such as four of 13 cards."""
    if len(sheet_lines) > len(DECK) or any(e != SheetLine(e.line, e.cards) for e in sheet_lines):
        return sheet_lines
    cards = " ".join(sheet_line.cards for sheet_line in sheet_lines)
    return (
        [SheetLine(sheet_lines[0].line, cards)] if len(words(cards)) == len(DECK) else sheet_lines
    )


def _read(sheet_line: SheetLine, order: Order, columns: frozenset[str]) -> Proposal:
    faults: list[str] = []

    def attempt(read: Callable[[], T]) -> T | None:
        try:
            return read()
        except Malformed as error:
            faults.append(str(error))
            return None

    is_puzzle = _is_puzzle(sheet_line)
    read_cards = read_puzzle if is_puzzle else read_deal
    cards = attempt(lambda: str(read_cards(sheet_line.checked_cards))) or ""
    if is_puzzle and cards and not sheet_line.date:
        faults.append(_NO_DAY.format(len(cards.split())))
    unnamed_level = Level.PUZZLE if is_puzzle else None
    return Proposal(
        sheet_line.line,
        cards=cards,
        day=attempt(lambda: read_date(sheet_line.date, order)) if sheet_line.date else None,
        level=attempt(lambda: _read_level(sheet_line.level)) if sheet_line.level else unnamed_level,
        title=attempt(lambda: _read_text(sheet_line.title, "title", TITLE_LENGTH)) or "",
        note=attempt(lambda: _read_text(sheet_line.note, "note", NOTE_LENGTH)) or "",
        clue=attempt(lambda: read_clue(sheet_line.clue)) if sheet_line.clue else None,
        mark=attempt(lambda: read_mark(sheet_line.mark)) if sheet_line.mark else None,
        faults=faults,
        columns=columns,
    )


def _is_puzzle(sheet_line: SheetLine) -> bool:
    """By its level or, with none, by having far fewer cards than a deal."""
    if sheet_line.level:
        return keyword(sheet_line.level) == Level.PUZZLE
    size = len(words(sheet_line.cards))
    return 0 < size < len(DECK) / 2 if sheet_line.date else size in SIZES


def _read_level(text: str) -> Level:
    if keyword(text) not in (*DAILY_LEVELS, Level.PUZZLE):
        raise Malformed(f"{quote(text)} is not a level. Write Classic, Relaxed or Puzzle.")
    return Level(keyword(text))


def read_clue(text: str) -> str:
    """A rank by its letter, its number or its name: Q, 10, Queen or Queens."""
    spellings = {"none": "", "10": "T"}
    for rank, name in _RANKS.items():
        spellings |= dict.fromkeys([rank.lower(), name, f"{name}s", f"{name}es"], rank)
    if (clue := spellings.get(keyword(text))) is None:
        raise Malformed(f"{quote(text)} is not a clue. Write a rank, such as Q or 10, or none.")
    return clue


def _read_text(cell: str, name: str, longest: int) -> str:
    try:
        text = tidy(cell)
    except Malformed as error:
        raise Malformed(f"The {name} cannot be used. {error}") from None
    if len(text) > longest + 1 or len(text := from_cell(text)) > longest:
        raise Malformed(f"The {name} has {len(text):,} characters, and the limit is {longest}.")
    return text
