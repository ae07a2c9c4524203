"""A rating's history, as a chart."""

import math
from datetime import date

from django.utils.timezone import localdate

from common.charts import Chart, Line
from game.ratings.models import Rating

MOST_POINTS = 120
RATING_STEP = 50


def rating_history(rating: Rating, latest: int | None = None) -> tuple[Chart, date, date] | None:
    """A chart of every result, or of so many of the latest, with its first and last day."""
    if not rating.played:
        return None
    changes = list(rating.changes.order_by("-pk").values_list("before", "after", "at")[:latest])
    values = [*(after for _, after, _ in changes), changes[-1][0]]
    values = values[:: math.ceil(len(values) / MOST_POINTS)][::-1]
    low = RATING_STEP * (min(values) // RATING_STEP)
    high = RATING_STEP * (max(values) // RATING_STEP + 1)
    line = Line("rating", list(enumerate(values)), dotted=1)
    chart = Chart(lines=[line], right=len(values) - 1, bottom=low, top=high)
    return chart, localdate(changes[-1][2]), localdate(changes[0][2])
