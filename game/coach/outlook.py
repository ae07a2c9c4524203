"""A review's chart of the fewest piles still possible after each move."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from typing import Any, NamedTuple

from common.charts import Chart, Line, Point
from game.coach.reviews import Position


class Marker(NamedTuple):
    """Where the marker stands at a position, and the position that its move leads to."""

    x: float
    y: float
    here: Position
    after: Position
    is_shown: bool


def outlook_context(positions: Sequence[Position], step: int) -> dict[str, Any]:
    """A staircase that starts at the goal, on top, and steps down at each move that cost piles."""
    last = len(positions) - 1
    best = min(position.piles for position in positions)
    span = max(max(position.piles for position in positions) - best, 3)
    stairs: list[Point] = [(0, best), (0, positions[0].piles)]
    for before, after in pairwise(positions):
        stairs += [(after.step, before.piles), (after.step, after.piles)]
    chart = Chart(lines=[Line("piles", stairs)], right=last, top=best, bottom=best + span)
    return {
        "stairs": chart.paths[0].stroke,
        "piles_ticks": [(n, chart.y(n)) for n in range(best, best + span + 1, ceil(span / 5))],
        "move_ticks": [(n, chart.x(n)) for n in range(0, last + 1, 10 if last > 12 else 2)],
        "markers": [
            Marker(chart.x(here.step), chart.y(here.piles), here, after, here.step == step)
            for here, after in pairwise([*positions, positions[-1]])
        ],
    }
