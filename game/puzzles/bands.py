"""A row's difficulty: its rating, from the exact chance that random play wins it, and its band."""

import math
from typing import NamedTuple

from game.rules import Level

SIZES = range(5, Level.PUZZLE.size + 1)

# The rating of a row that random play wins half the time, and what each tenfold of the odds
# against it adds. At that slope, simulated players win as often as their ratings predict.
EVEN_RATING = 700
POINTS_A_TENFOLD = 260
BAND_WIDTH = 110


class Band(NamedTuple):
    """Rows of one size and of nearly one chance."""

    number: int
    size: int
    rating: int
    """In its middle."""

    @property
    def chances(self) -> tuple[float, float]:
        """The lowest and the highest."""
        return chance_for(self.rating + BAND_WIDTH / 2), chance_for(self.rating - BAND_WIDTH / 2)


# Each size has the band in which most of its rows lie. Before them comes one for a first puzzle.
BANDS = tuple(
    Band(number, size, 720 + number * BAND_WIDTH) for number, size in enumerate([SIZES[0], *SIZES])
)


def rating_for(chance: float) -> float:
    return EVEN_RATING + POINTS_A_TENFOLD * math.log10((1 - chance) / chance)


def chance_for(rating: float) -> float:
    return 1 / (1 + math.pow(10, (rating - EVEN_RATING) / POINTS_A_TENFOLD))


def band_of(rating: float) -> Band:
    return min(BANDS, key=lambda band: abs(band.rating - rating))
