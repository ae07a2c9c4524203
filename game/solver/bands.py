"""What easy, medium and hard mean, and how hard each day of the week is.

A deal's chance is the share of games that a simulated player wins on it: the taught player in
Classic, and the casual one in Relaxed.
"""

from enum import StrEnum
from typing import NamedTuple

from game.rules import Level


class Band(NamedTuple):
    low: float
    high: float

    def holds(self, chance: float) -> bool:
        return self.low <= chance <= self.high


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"

    @property
    def label(self) -> str:
        return self.value.title()


def around(level: Level, chance: float) -> Band:
    """The chances that are near enough to the one that is wanted."""
    within = 0.025 if level == Level.CLASSIC else 0.007
    return Band(round(chance - within, 3), round(chance + within, 3))


# From Monday to Sunday.
_CHANCES = {
    Level.CLASSIC: (0.61, 0.54, 0.47, 0.40, 0.33, 0.26, 0.20),
    Level.RELAXED: (0.967, 0.953, 0.935, 0.92, 0.90, 0.875, 0.84),
}
WEEK = {level: [around(level, each) for each in week] for level, week in _CHANCES.items()}
# Beyond these, a shuffle would take too long to find.
FINDABLE = {Level.CLASSIC: Band(0.05, 0.75), Level.RELAXED: Band(0.5, 0.97)}
WEEKDAYS = [Difficulty.EASY] * 2 + [Difficulty.MEDIUM] * 3 + [Difficulty.HARD] * 2
# The lowest chances that are easy, and medium.
CUTS = {Level.CLASSIC: (0.5, 0.3), Level.RELAXED: (0.945, 0.89)}
# A Classic win is to be earned, so the casual player may not have a better chance than this.
MOST_CASUAL_IN_CLASSIC = 0.03


def chance_at(level: Level, casual: float, taught: float) -> float:
    return taught if level == Level.CLASSIC else casual


def difficulty(level: Level, chance: float) -> Difficulty:
    return list(Difficulty)[sum(chance < cut for cut in CUTS[level])]


def band_of(level: Level, difficulty: Difficulty) -> Band:
    """The chances that are dealt for a difficulty: those of its days of the week."""
    days = [band for band, each in zip(WEEK[level], WEEKDAYS, strict=True) if each == difficulty]
    return Band(days[-1].low, days[0].high)


def weekday(level: Level, chance: float) -> int:
    """The day of the week that this chance suits best, from 0 for Monday."""
    return min(range(7), key=lambda day: abs(_CHANCES[level][day] - chance))
