"""The schedule as CSV, in a form that the import reads back unchanged."""

import csv
import io
from datetime import date

from django.db import transaction

from common.cells import to_cell
from common.refusals import Illegal
from game.curation import secrecy
from game.curation.log import say
from game.curation.sheets.marks import Mark, digest
from game.curation.sheets.proposals import MOST_DEALS
from game.deals.days import today
from game.deals.models import Daily

COLUMNS = ["date", "level", "title", "note", "difficulty", "source", "cards", "export mark", "clue"]


@transaction.atomic
def export(user_id: int, first: date, last: date, *, confirmed: bool) -> bytes:
    """The cards of coming days need the curator's agreement to play those days unranked."""
    in_range = Daily.objects.filter(date__range=(first, last)).select_related("deal")
    dailies = list(in_range.order_by("date", "level")[: MOST_DEALS + 1])
    if not dailies:
        raise Illegal("There are no dailies between those dates.")
    if len(dailies) > MOST_DEALS:
        raise Illegal(f"A file holds at most {MOST_DEALS:,} deals. Choose fewer days.")
    coming = [daily for daily in dailies if not daily.has_begun]
    if coming and not confirmed:
        raise Illegal(
            f"The file would show the cards of coming days. Tick the box, or end on {say(today())}."
        )
    secrecy.reveal(user_id, [daily.deal for daily in coming], "in an export")
    return _write(dailies)


def _write(dailies: list[Daily]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(COLUMNS)
    writer.writerows(
        [
            daily.date,
            daily.level,
            to_cell(daily.title),
            to_cell(daily.note),
            daily.deal.difficulty,
            "chosen" if daily.curated else "automatic",
            daily.deal.cards,
            Mark(
                daily.date,
                daily.deal.code,
                {"title": digest(daily.title), "note": digest(daily.note)},
                daily.deal.clue,
            ),
            daily.deal.clue,
        ]
        for daily in dailies
    )
    # Without the byte-order mark, Excel reads the file in the computer's own code page.
    return text.getvalue().encode("utf-8-sig")
