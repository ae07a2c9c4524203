"""Keeps the site supplied with deals. Every function is safe to run twice, or twice at once."""

from datetime import timedelta
from itertools import product

from django.db import transaction

from game.deals import dealing
from game.deals.dailies import DAYS_AHEAD, lock_schedule
from game.deals.days import today
from game.deals.models import Daily, Deal
from game.deals.pool import POOL_SIZE
from game.rules import Level
from game.solver.bands import Difficulty
from game.solver.difficulty import rate


def fill_dailies(days_ahead: int = DAYS_AHEAD) -> None:
    """Fill each gap from today on, the soonest first. A day that has a daily is left alone."""
    first = today()
    taken = set(Daily.objects.filter(date__gte=first).values_list("date", "level"))
    for offset, level in product(range(days_ahead + 1), Level):
        day = first + timedelta(days=offset)
        if (day, level) in taken:
            continue
        deal = dealing.deal_for_weekday(level, day.weekday())
        with transaction.atomic():
            lock_schedule()
            # Another scheduler, or a curator, may have taken the day while this deal was solved.
            if not Daily.objects.filter(date=day, level=level).exists():
                deal.save()
                Daily.objects.create(date=day, level=level, deal=deal)


def fill_pool(size: int = POOL_SIZE) -> None:
    for level, difficulty in product(Level, Difficulty):
        stock = Deal.objects.filter(use=Deal.Use.POOL, level=level, difficulty=difficulty)
        for _ in range(size - stock.count()):
            dealing.deal_of_difficulty(level, difficulty, Deal.Use.POOL).save()


def solve_next_waiting() -> bool:
    """Solve the curator's deal that has waited longest. False when none is waiting."""
    with transaction.atomic():
        waiting = Deal.objects.filter(state=Deal.State.WAITING).order_by("pk")
        deal = waiting.select_for_update(skip_locked=True).first()
        if deal is None:
            return False
        dealing.settle(deal, rate(deal.row, Level(deal.level)))
        deal.save()
        return True
