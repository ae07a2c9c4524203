"""Lays figures out for an SVG that is 100 units each way, and stretches to fit."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby


@dataclass(frozen=True)
class Line:
    name: str
    figure: str
    """What stands beside its name."""
    values: Sequence[float | None]
    """One for each day. None leaves a gap."""


@dataclass(frozen=True)
class Chart:
    title: str
    note: str
    lines: Sequence[Line]
    unit: str = ""

    @property
    def top(self) -> int:
        """A round, even number that no value passes, so that the middle is whole too."""
        most = max((value or 0 for line in self.lines for value in line.values), default=0)
        step = 2 * 10 ** math.floor(math.log10(max(most / 2, 1)))
        return int(max(math.ceil(most / step), 1) * step)

    @property
    def scale(self) -> list[str]:
        return [f"{mark:,}{self.unit}" for mark in (self.top, self.top // 2, 0)]

    @property
    def paths(self) -> list[str]:
        return [_path(line.values, self.top) for line in self.lines]


def _path(values: Sequence[float | None], top: int) -> str:
    points = [
        "" if value is None else f"{100 * n / (len(values) - 1):.1f} {100 - 100 * value / top:.1f}"
        for n, value in enumerate(values)
    ]
    # "h0" draws a dot where a value has no neighbour.
    return "".join(f"M{' '.join(run)}h0" for is_known, run in groupby(points, bool) if is_known)


def dots(points: Sequence[tuple[float, float]]) -> str:
    """A path with a dot for each point, spread over the whole square."""
    across, up = (_spread(side) for side in zip(*points, strict=True))
    return "".join(f"M{x:.1f} {100 - y:.1f}h0" for x, y in zip(across, up, strict=True))


def _spread(values: Sequence[float]) -> list[float]:
    low, high = min(values), max(values)
    return [100 * (value - low) / (high - low) if high > low else 50 for value in values]
