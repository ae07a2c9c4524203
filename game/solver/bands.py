"""From a rating to a difficulty and a day of the week.

The cut points share out evenly the random deals that fall to no habit.
`python -m benchmarks.solver difficulty` measures them: copy them here when the rating changes.
"""

from bisect import bisect
from enum import StrEnum

from game.rules import Level

THIRDS = {Level.CLASSIC: (5.20, 5.62), Level.RELAXED: (6.21, 6.95)}
SEVENTHS = {
    Level.CLASSIC: (4.92, 5.13, 5.31, 5.49, 5.71, 6.04),
    Level.RELAXED: (5.90, 6.13, 6.37, 6.67, 7.12, 8.09),
}


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"

    @property
    def label(self) -> str:
        return self.value.title()


def difficulty(level: Level, mean_piles: float) -> Difficulty:
    return list(Difficulty)[bisect(THIRDS[level], mean_piles)]


def weekday(level: Level, mean_piles: float) -> int:
    """From 0, Monday, for the easiest deals to 6, Sunday, for the hardest."""
    return bisect(SEVENTHS[level], mean_piles)
