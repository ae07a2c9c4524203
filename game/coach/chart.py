"""Geometry for the chart of the fewest piles still possible after each move."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from game.coach.reviews import Position

# In percent of the plot, so that the picture stretches to any width while its text does not.
_WHOLE = 100


@dataclass(frozen=True)
class Point:
    label: int
    at: float


@dataclass(frozen=True)
class Marker:
    """Where the marker stands at a position, and the position that its move leads to."""

    x: float
    y: float
    here: Position
    after: Position
    is_shown: bool


@dataclass(frozen=True)
class Chart:
    path: str
    piles_ticks: list[Point]
    move_ticks: list[Point]
    markers: list[Marker]


def chart(positions: Sequence[Position], step: int) -> Chart:
    """A staircase that starts at the goal, on top, and steps down at each move that cost piles."""
    last = len(positions) - 1
    best = min(position.piles for position in positions)
    span = max(max(position.piles for position in positions) - best, 3)

    def x(moves: int) -> float:
        return round(_WHOLE * moves / last, 2)

    def y(piles: int) -> float:
        return round(_WHOLE * (piles - best) / span, 2)

    return Chart(
        path="M0 0" + "".join(f"H{x(p.step)}V{y(p.piles)}" for p in positions),
        piles_ticks=[Point(n, y(n)) for n in range(best, best + span + 1, ceil(span / 5))],
        move_ticks=[Point(n, x(n)) for n in range(0, last + 1, 10 if last > 12 else 2)],
        markers=[
            Marker(x(p.step), y(p.piles), p, positions[min(p.step + 1, last)], p.step == step)
            for p in positions
        ],
    )
