"""How hard the puzzle is on each day of the week."""

from django.utils.dates import WEEKDAYS as WEEKDAY_NAMES

from game.deals.models import DIFFICULTIES
from game.puzzles.bands import BANDS
from game.solver.bands import WEEKDAYS

# From 6 cards on Monday to 12 on Sunday.
WEEK = BANDS[2:9]


def weekday_of(chance: float) -> int:
    """The day that suits a row which random play wins so often, from 0 for Monday."""
    return sum(chance < band.chances[0] for band in WEEK[:-1])


def difficulty_of(chance: float) -> str:
    return str(dict(DIFFICULTIES)[WEEKDAYS[weekday_of(chance)]])


def describe(chance: float) -> str:
    """How hard a row is, for a curator."""
    wins = f"{chance:.0%} of its games" if chance >= 0.1 else f"1 game in {round(1 / chance):,}"
    day = WEEKDAY_NAMES[weekday_of(chance)]
    return f"{difficulty_of(chance)}, like a {day}’s: random play wins {wins}."
