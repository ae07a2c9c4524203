"""The week runs from easy on Monday to hard on Sunday."""

from datetime import date

from common.figures import count
from game.deals.models import Deal
from game.solver.bands import Difficulty

EASY, MEDIUM, HARD = Difficulty
# Automatic dailies split the estimates into sevenths, and difficulties split them into thirds.
USUAL = [[EASY], [EASY], [EASY, MEDIUM], [MEDIUM], [MEDIUM, HARD], [HARD], [HARD]]


def suits(deal: Deal, day: date) -> bool:
    return deal.difficulty in USUAL[day.weekday()]


def warning(deal: Deal, day: date) -> str:
    """What a curator should know about this deal on this day. It never stops them."""
    notes = []
    if not suits(deal, day):
        usual = " or ".join(USUAL[day.weekday()])
        notes.append(f"This deal is {deal.difficulty}, and a {day:%A} is usually {usual}.")
    if deal.falls_to_habit:
        notes.append("A fixed habit, such as always making the rightmost move, wins it.")
    if deal.falls_to_suggestions:
        notes.append(
            f"Following Hint's suggestions alone leaves {count(deal.suggested_piles or 0, 'pile')}."
        )
    return " ".join(notes)
