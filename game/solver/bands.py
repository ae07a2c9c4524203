"""From a rating to a difficulty and a day of the week.

The cut points share out evenly the random deals that fall to no habit.
`python -m benchmarks.solver difficulty` measures them: copy them here when the rating changes.
"""

from bisect import bisect
from enum import StrEnum

from game.rules import Level

THIRDS = {Level.CLASSIC: (5.18, 5.61), Level.RELAXED: (6.21, 6.90)}
SEVENTHS = {
    Level.CLASSIC: (4.89, 5.12, 5.31, 5.48, 5.69, 6.05),
    Level.RELAXED: (5.88, 6.11, 6.36, 6.64, 7.10, 7.96),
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
