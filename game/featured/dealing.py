"""Dealing the coming days' puzzles. It loads the solver, so only workers import it."""

from datetime import timedelta
from random import Random, SystemRandom

from django.db import transaction

from game.deals.dailies import DAYS_AHEAD, lock_schedule
from game.deals.days import today
from game.featured.models import FeaturedPuzzle
from game.featured.puzzles import add_featured
from game.featured.week import WEEK
from game.rules import format_line
from game.solver.exact import find_row

CHANCE: Random = SystemRandom()


def deal_next_day() -> bool:
    """Deal the first day that has no puzzle. False when none is left."""
    first = today()
    dealt = set(FeaturedPuzzle.objects.filter(date__gte=first).values_list("date", flat=True))
    day = min({first + timedelta(ahead) for ahead in range(DAYS_AHEAD + 1)} - dealt, default=None)
    if day is None:
        return False
    band = WEEK[day.weekday()]
    odds = find_row(band.size, *band.chances, CHANCE)
    with transaction.atomic():
        lock_schedule()
        if not FeaturedPuzzle.objects.filter(date=day).exists():
            add_featured(day, str(odds.row), format_line(odds.line), odds.chance)
    return True
