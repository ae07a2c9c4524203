"""From a rating to a difficulty and a day of the week."""

from bisect import bisect
from enum import StrEnum

from game.rules import Level

THIRDS = {Level.CLASSIC: (5.7, 6.7), Level.RELAXED: (6.3, 7.3)}
SEVENTHS = {
    Level.CLASSIC: (5.0, 5.5, 6.0, 6.4, 6.9, 7.6),
    Level.RELAXED: (5.6, 6.1, 6.6, 7.0, 7.5, 8.2),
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
