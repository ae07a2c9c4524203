"""From an estimate to a difficulty and a day of the week.

The cut points share out evenly the random deals that are not too easy to deal.
`python -m benchmarks.solver difficulty` measures them: copy them here when the estimate changes.
"""

from bisect import bisect
from enum import StrEnum

from game.rules import Level

THIRDS = {Level.CLASSIC: (5.49, 6.09), Level.RELAXED: (6.54, 7.58)}
SEVENTHS = {
    Level.CLASSIC: (5.13, 5.41, 5.63, 5.88, 6.21, 6.84),
    Level.RELAXED: (6.12, 6.45, 6.78, 7.17, 7.81, 8.93),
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
