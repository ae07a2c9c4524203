"""Line charts, as the paths of an SVG that is 100 units each way and stretches to its box."""

import math
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from game.ratings.models import Rating

Point = tuple[float, float]

MOST_POINTS = 120
RATING_STEP = 50


class Line(NamedTuple):
    name: str
    path: str
    dots: str
    """A path of no length at each marked point, which a round cap draws as a dot."""


class Chart(NamedTuple):
    lines: list[Line]
    low: int
    high: int
    first_day: date
    last_day: date


def draw_line(name: str, points: Sequence[Point], low: int, high: int, *, dotted: int) -> Line:
    """Each point is a share of the width and a value. The last `dotted` of them are marked."""
    places = [f"{100 * x:.1f},{100 * (high - y) / (high - low):.1f}" for x, y in points]
    return Line(name, "M" + "L".join(places), "".join(f"M{at}h0" for at in places[-dotted:]))


def rating_chart(rating: Rating, latest: int | None = None) -> Chart | None:
    """Result by result: the whole history, or only so many of the latest."""
    if not rating.played:
        return None
    changes = list(rating.changes.order_by("-pk").values_list("before", "after", "at")[:latest])
    values = [*(after for _, after, _ in changes), changes[-1][0]]
    values = values[:: math.ceil(len(values) / MOST_POINTS)][::-1]
    low = RATING_STEP * (min(values) // RATING_STEP)
    high = RATING_STEP * (max(values) // RATING_STEP + 1)
    points = [(index / (len(values) - 1), value) for index, value in enumerate(values)]
    line = draw_line("rating", points, low, high, dotted=1)
    return Chart([line], low, high, changes[-1][2].date(), changes[0][2].date())
