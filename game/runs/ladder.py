"""The Run's rules: its clock, and the difficulty of each rung, which is the same for everyone."""

from datetime import timedelta

from game.puzzles.bands import BANDS, Band

DURATION = timedelta(minutes=3)
SKIP_COSTS = timedelta(seconds=10)
RUNGS_A_BAND = 2


def bands_for(rung: int) -> tuple[Band, ...]:
    """The rung's own band, then the harder ones: an empty stock must never make a Run easier."""
    return BANDS[min(rung // RUNGS_A_BAND, len(BANDS) - 1) :]
