"""The week runs from easy on Monday to hard on Sunday."""

from datetime import date

from game.deals.models import Deal
from game.solver.bands import WEEKDAYS


def suits(deal: Deal, day: date) -> bool:
    return deal.difficulty == WEEKDAYS[day.weekday()]


def warning(deal: Deal, day: date) -> str:
    """What a curator should know about this deal on this day. It never stops them."""
    if suits(deal, day):
        return ""
    return f"This deal is {deal.difficulty}, and a {day:%A} is usually {WEEKDAYS[day.weekday()]}."
