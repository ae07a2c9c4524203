"""A text file or a workbook as text, which the preview shows and lets the curator mend."""

import csv
import io
import math
import warnings
from collections.abc import Iterable
from contextlib import closing
from datetime import datetime, time
from zipfile import ZipFile

import charset_normalizer

from common.refusals import Malformed
from game.curation.sheets.cards import count_cards
from game.curation.sheets.text import SAVE_AS

MOST_UNPACKED_BYTES = 10 * 1024 * 1024
# Cells can share one stored text, so a small workbook can stand for a great deal of it.
MOST_CHARACTERS = 2 * 1024 * 1024
MOST_SHEETS = 20
_COLUMNS = 256
_ROWS = 1024 * 1024
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_ZIP = b"PK\x03\x04"
# The format puts its type first in the archive, uncompressed.
_OPEN_DOCUMENT = b"mimetypeapplication/vnd.oasis.opendocument"
_TOO_LARGE = "This workbook is too large once unpacked. Copy the deals into a new one."


def read_file(data: bytes) -> str:
    if data.startswith(_ZIP):
        if _OPEN_DOCUMENT in data[:100]:
            raise Malformed(
                f"This is an OpenDocument file, such as .ods, which is not read. {SAVE_AS}"
            )
        return _read_workbook(data)
    # The first that fits wins. Left to judge how natural the text looks, the library takes UTF-8
    # “€5” among rows of cards for “â‚¬5”, and turns down some titles altogether.
    fitting = charset_normalizer.from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    if not fitting:
        raise Malformed(f"This file is neither text nor an .xlsx workbook. {SAVE_AS}")
    return str(min(fitting, key=lambda match: _ENCODINGS.index(match.encoding)))


def _read_workbook(data: bytes) -> str:
    """The one sheet that holds cards, as CSV with a line for each of its rows."""
    try:
        sheets = _read_sheets(data)
    except Malformed:
        raise
    except Exception as error:
        # A damaged workbook raises whatever the ZIP or XML parser first stumbles on.
        raise Malformed(f"This file is damaged, or is not an .xlsx workbook. {SAVE_AS}") from error
    with_cards = [name for name, text in sheets.items() if _has_a_row(text)]
    if len(with_cards) > 1:
        raise Malformed(
            f"The sheets “{with_cards[0]}” and “{with_cards[1]}” both hold cards. "
            "Save each as a file of its own."
        )
    return sheets[with_cards[0]] if with_cards else next(filter(None, sheets.values()), "")


def _has_a_row(text: str) -> bool:
    return any(count_cards(line.replace('"', " ")) > 1 for line in text.splitlines() if line)


def _read_sheets(data: bytes) -> dict[str, str]:
    # Here, so that no web process loads it before the first workbook arrives.
    from openpyxl import load_workbook

    # No member yields more than the size that it declares.
    if sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()) > MOST_UNPACKED_BYTES:
        raise Malformed(_TOO_LARGE)
    sheets: dict[str, str] = {}
    with (
        # About styles and extensions, which are of no concern here.
        warnings.catch_warnings(action="ignore", category=UserWarning),
        closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as workbook,
    ):
        if len(workbook.worksheets) > MOST_SHEETS:
            raise Malformed(_TOO_LARGE)
        for sheet in workbook.worksheets:
            # The size that a sheet declares may be wrong, so the bounds are given here.
            rows = sheet.iter_rows(1, _ROWS, 1, _COLUMNS, values_only=True)
            room = MOST_CHARACTERS - sum(map(len, sheets.values()))
            sheets[sheet.title] = _as_csv(rows, room)
    return sheets


def _as_csv(rows: Iterable[tuple[object, ...]], room: int) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for row in rows:
        cells = [_as_text(value) for value in row] if row.count(None) < len(row) else []
        while cells and not cells[-1]:
            cells.pop()
        if text.tell() + sum(map(len, cells)) > room:
            raise Malformed(_TOO_LARGE)
        writer.writerow(cells)
    return text.getvalue().rstrip("\n")


def _as_text(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time.min:
        value = value.date()
    return "" if value is None else " ".join(str(value).split())
