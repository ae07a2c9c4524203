from game.curation.searching import search_next_row
from game.deals.days import today
from game.featured.puzzles import add_featured
from game.rules import format_line
from tests.helpers import winnable


def make_featured(day=None, size=7):
    day = day or today()
    row, line = winnable(f"featured {day}", size)
    return add_featured(day, str(row), format_line(line), 0.04)


def search():
    """Do, here and now, what the hints worker would."""
    while search_next_row():
        pass
