"""Splits a list or a table of deals into lines, for the import and the `solve` command alike."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import takewhile
from reprlib import repr as quote

from common.refusals import Malformed
from game.curation.sheets.cards import LONGEST_LINE, count_cards, words
from game.curation.sheets.dates import looks_like_a_date, readings
from game.curation.sheets.text import keyword, require_plain
from game.rules import DAILY_LEVELS, DECK, is_card

SEPARATORS = "\t;,"
# Where a table has several of a column's names, the first here is the one that counts.
NAMES = {
    "cards": ["cards", "deck", "deal", "row", "puzzle"],
    "date": ["date", "day"],
    "level": ["level", "mode"],
    "title": ["title", "name"],
    "note": ["note", "notes"],
    "clue": ["clue"],
    "mark": ["export mark"],
}
_ONE_CARD = re.compile(r"(?:card|c)? ?\d\d?")
_HEADER_WITHIN = 50
# With fewer cards than this, other words on a line are more likely mistyped cards than a title.
_FEWEST_CARDS = 5
_NO_CARD = "{} holds no card. Write the rank, then the suit, with spaces between: AS 10H 7C."
_NEEDS_A_HEADER = "Name the columns on a first line, such as: date,level,title,note,cards"
_NO_DATE = "{} is not a date like 2031-12-25, and with no header it is not taken for a title."


@dataclass(frozen=True)
class SheetLine:
    """One deal's values, still as they were typed."""

    line: int
    """In a table, the row as a spreadsheet numbers it: a cell may hold line breaks."""
    cards: str = ""
    date: str = ""
    level: str = ""
    title: str = ""
    note: str = ""
    clue: str = ""
    mark: str = ""
    fault: str = ""
    """Why the line could not be split into these."""

    @property
    def checked_cards(self) -> str:
        if self.fault:
            raise Malformed(self.fault)
        return self.cards


@dataclass(frozen=True)
class Header:
    line: int
    separator: str
    names: list[str]
    columns: dict[str, list[int]]

    @property
    def ignored(self) -> list[str]:
        used = {place for places in self.columns.values() for place in places}
        return [name for place, name in enumerate(self.names) if name and place not in used]


@dataclass(frozen=True)
class Sheet:
    lines: Iterator[SheetLine]
    """Read as they are asked for, so that a file past a limit is refused early."""
    ignored_columns: list[str] = field(default_factory=list)
    columns: frozenset[str] = frozenset()
    """Those that the header names. Empty if there is no header."""


def read_sheet(text: str) -> Sheet:
    require_plain(text)
    lines = io.StringIO(text.removeprefix("\ufeff"), newline=None).readlines()
    # A code fence comes along when a list is copied from a chat.
    lines = ["\n" if line.startswith("```") else line for line in lines]
    if header := _find_header(lines):
        return Sheet(_read_table(lines, header), header.ignored, frozenset(header.columns))
    numbered = enumerate(lines, 1)
    return Sheet(_read_line(n, line) for n, line in numbered if words(line.replace('"', "")))


def _find_header(lines: list[str]) -> Header | None:
    """The line above the first cards that names most columns. Any above it are a title."""
    top = takewhile(lambda line: not _holds_cards(line), lines[:_HEADER_WITHIN])
    headers = [
        _as_header(number, line, separator)
        for number, line in enumerate(top, 1)
        for separator in SEPARATORS
    ]
    best = max(headers, key=lambda h: (len(h.columns), h.line, len(h.names)), default=None)
    if best is None or ("cards" not in best.columns and len(best.columns) < 2):
        return None
    if "cards" not in best.columns:
        raise Malformed(f"Row {best.line} names no column “cards”. Give that column this name.")
    for name, places in best.columns.items():
        if [keyword(name) for name in best.names].count(keyword(best.names[places[0]])) > 1:
            raise Malformed(f"Row {best.line} names the column “{name}” twice. Remove one.")
    return best


def _holds_cards(line: str) -> bool:
    found = [is_card(word) for word in words(line.replace('"', " "))]
    return sum(found) >= 3 or (any(found) and all(found))


def _as_header(number: int, line: str, separator: str) -> Header:
    names = _cells(line, separator)
    keys = [keyword(name) for name in names]
    columns = {
        column: [keys.index(found[0])]
        for column, known in NAMES.items()
        if (found := [name for name in known if name in keys])
    }
    one_each = [place for place, key in enumerate(keys) if _ONE_CARD.fullmatch(key)]
    if len(one_each) >= len(DECK) or (len(one_each) > 2 and "card 1" in keys):
        columns["cards"] = one_each
    elif "cards" in columns:
        # With a card to a cell, only the first of those columns may have a name.
        after = range(columns["cards"][0] + 1, len(keys))
        columns["cards"] += takewhile(lambda place: not names[place], after)
    return Header(number, separator, names, columns)


def _read_table(lines: list[str], header: Header) -> Iterator[SheetLine]:
    # Strict, because otherwise one stray quotation mark would swallow the deals below it.
    rows = csv.reader(
        (line.rstrip(" \n") + "\n" for line in lines[header.line :]),
        delimiter=header.separator,
        skipinitialspace=True,
        strict=True,
    )
    above = [line[:LONGEST_LINE] for line in lines[: header.line - 1]]
    number = _count_rows(above, header.separator) + 2
    try:
        for cells in rows:
            if "".join(cells).strip():
                yield _read_cells(number, [cell.strip() for cell in cells], header)
            number += 1
    except csv.Error:
        raise Malformed(
            f"Row {number} has a quotation mark that does not close at the end of its value, "
            'or a value that is far too long. Inside quotes, write " as "".'
        ) from None


def _count_rows(lines: list[str], separator: str) -> int:
    """A title above the header may hold a line break, or a stray quotation mark."""
    try:
        return len(list(csv.reader(lines, delimiter=separator, strict=True)))
    except csv.Error:
        return len(lines)


def _read_cells(number: int, cells: list[str], header: Header) -> SheetLine:
    width, last = len(header.names), header.columns["cards"][-1]
    # Cards that are separated like the columns, and not quoted, spill into further cells.
    spilt = list(takewhile(_is_short, cells[last + 1 :][: max(len(cells) - width, 0)]))
    if spilt:
        # Empty values at the end of the line may have been left off.
        spilt += takewhile(is_card, cells[last + 1 + len(spilt) : last + len(DECK)])
    cells[last : last + 1 + len(spilt)] = [" ".join([*cells[last : last + 1], *spilt])]
    if any(cells[width:]):
        return SheetLine(
            number,
            fault="There are more values than columns. Put quotation marks around text that "
            f"holds {header.separator!r}.",
        )
    values = {
        column: " ".join(cells[place] for place in places if place < len(cells))
        for column, places in header.columns.items()
    }
    return SheetLine(number, **values)


def _read_line(number: int, line: str) -> SheetLine:
    """Read a line that has no header: dates and levels by their looks, other text as a title."""
    if len(line) > LONGEST_LINE or all(map(is_card, words(line))):
        return SheetLine(number, cards=line)
    if not count_cards(line.replace('"', " ")):
        return SheetLine(number, fault=_NO_CARD.format(quote(line.strip())))
    # The separator that parts the cards from the other values, not the cards from each other.
    cells = min((_cells(line, separator) for separator in SEPARATORS), key=_misfit)
    values: dict[str, str] = {}
    rest = [kept for cell in cells if (kept := _take_date_and_level(cell, values))]
    # Beside a whole deck, a short word is no mistyped card.
    is_whole = count_cards(" ".join(rest)) == len(DECK)
    text = [cell for cell in rest if not _is_cards(cell) and (is_whole or not _is_short(cell))]
    cards = " ".join(cell for cell in rest if cell not in text)
    if len(text) == 1 and count_cards(cards) >= _FEWEST_CARDS and text[0] in (rest[0], rest[-1]):
        # A date can be written in more ways than can be listed, but never without a digit.
        if "date" not in values and re.search(r"\d", text[0]):
            return SheetLine(number, fault=f"{_NO_DATE.format(quote(text[0]))} {_NEEDS_A_HEADER}")
        return SheetLine(number, cards=cards, title=text[0], **values)
    if len(text) > 1 and count_cards(cards) == len(DECK):
        return SheetLine(number, fault=f"There is more text than one title. {_NEEDS_A_HEADER}")
    return SheetLine(number, cards=" ".join(rest), **values)


def _take_date_and_level(cell: str, values: dict[str, str]) -> str:
    """Move the cell, or its first words, into `values`, and return what is left of it."""
    for part in (cell, *cell.split()[:1]):
        column = _column_of(part)
        if column and column not in values:
            values[column] = part
            return _take_date_and_level(cell.removeprefix(part).strip(), values)
        if not (_is_cards(cell) or any(map(is_card, words(cell)[-1:]))):
            break
    return cell


def _column_of(text: str) -> str:
    """A misspelt level or an impossible date is a fault to report, never a title to publish."""
    if len(text) <= len("Relaxed") + 2 and get_close_matches(
        keyword(text), DAILY_LEVELS, cutoff=0.8
    ):
        return "level"
    return "date" if looks_like_a_date(text) or readings(text) else ""


def _cells(line: str, separator: str) -> list[str]:
    rows = csv.reader([line[:LONGEST_LINE]], delimiter=separator, skipinitialspace=True)
    return [cell.strip() for cell in next(rows, [])]


def _is_cards(cell: str) -> bool:
    """Mostly cards, so that a mistyped one is reported as that."""
    return count_cards(cell) * 2 > len(words(cell))


def _is_short(cell: str) -> bool:
    """No longer than a card, well typed or not."""
    return len(cell) <= len("10♥\ufe0f")


def _misfit(cells: list[str]) -> tuple[int, int, int]:
    """How badly a separator splits a line. The first figure that differs decides."""
    mixed = [(cell, len(words(cell)) - cards) for cell in cells if (cards := count_cards(cell))]
    beside_any_card = sum(others for _, others in mixed)
    among_cards = sum(others for cell, others in mixed if _is_cards(cell))
    dates_and_levels = sum(bool(_column_of(cell)) for cell in cells if not _is_short(cell))
    return beside_any_card, among_cards, -dates_and_levels
