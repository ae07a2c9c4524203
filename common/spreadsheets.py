"""A CSV file that opens in its reader's spreadsheet."""

import csv
from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.formats import get_format

from common.cells import to_cell


def csv_response(filename: str, rows: Iterable[Iterable[object]]) -> HttpResponse:
    """Text stays text. Where the comma marks decimals, Excel expects semicolons between cells."""
    disposition = {"Content-Disposition": f'attachment; filename="{filename}"'}
    response = HttpResponse(content_type="text/csv; charset=utf-8", headers=disposition)
    response.write("\N{ZERO WIDTH NO-BREAK SPACE}")  # Or Excel guesses another encoding.
    writer = csv.writer(response, delimiter=";" if get_format("DECIMAL_SEPARATOR") == "," else ",")
    for row in rows:
        writer.writerow(to_cell(cell) if isinstance(cell, str) else cell for cell in row)
    return response
