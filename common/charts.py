"""Charts, as the paths of an SVG that is 100 units each way and stretches to its box."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

Point = tuple[float, float]


class Line(NamedTuple):
    name: str
    points: Sequence[Point | None]
    """None leaves a gap."""
    dotted: int = 0
    """How many of the last points are marked."""


class Path(NamedTuple):
    name: str
    stroke: str
    dots: str
    """A path of no length at each marked point, which a round cap draws as a dot."""


@dataclass(frozen=True, kw_only=True)
class Chart:
    """Lines, and the value at each edge. An axis runs whichever way its two edges say."""

    lines: Sequence[Line]
    left: float = 0
    right: float
    bottom: float = 0
    top: float

    def x(self, value: float) -> float:
        return _percent(value, self.left, self.right)

    def y(self, value: float) -> float:
        return _percent(value, self.top, self.bottom)

    @property
    def paths(self) -> list[Path]:
        return [self._path(line) for line in self.lines]

    def _path(self, line: Line) -> Path:
        places = [f"{self.x(at[0]):g},{self.y(at[1]):g}" if at else "" for at in line.points]
        runs = ["L".join(run) for is_known, run in groupby(places, bool) if is_known]
        marked = filter(None, places[::-1][: line.dotted])
        # "h0" makes a dot of a point that has no neighbour.
        return Path(line.name, _each_from_its_start(runs), _each_from_its_start(marked))


def round_top(values: Iterable[float | None]) -> int:
    """A round, even number that no value passes, so that half of it is whole too."""
    most = max((value or 0 for value in values), default=0)
    step = 2 * 10 ** math.floor(math.log10(max(most / 2, 1)))
    return int(max(math.ceil(most / step), 1) * step)


def _percent(value: float, start: float, end: float) -> float:
    """On an axis of no length, everything lies in the middle."""
    return round(100 * abs(value - start) / abs(end - start), 2) if end != start else 50


def _each_from_its_start(runs: Iterable[str]) -> str:
    return "".join(f"M{run}h0" for run in runs)
