"""Keeps the site supplied with deals. Every function is safe to run twice, or twice at once."""

from datetime import timedelta
from itertools import product

from django.db import transaction

from game.deals import dealing
from game.deals.dailies import DAYS_AHEAD, lock_schedule
from game.deals.days import today
from game.deals.models import Daily, Deal
from game.deals.pool import POOL_SIZE
from game.rules import DAILY_LEVELS, Level
from game.rules.suggestions import TOO_EASY_PILES
from game.solver.bands import Difficulty
from game.solver.difficulty import estimate


def fill_dailies(days_ahead: int = DAYS_AHEAD) -> None:
    """Fill each gap from today on, the soonest first. A day that has a daily is left alone."""
    first = today()
    _drop_easy_dailies()
    taken = set(Daily.objects.filter(date__gte=first).values_list("date", "level"))
    for offset, level in product(range(days_ahead + 1), DAILY_LEVELS):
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


def _drop_easy_dailies() -> None:
    """Take off each coming automatic daily that suggestions alone would bring to five piles."""
    coming = Daily.objects.filter(date__gt=today())
    for daily in coming.filter(deal__suggested_piles=None).select_related("deal"):
        _estimate_again(daily.deal)
    with transaction.atomic():
        lock_schedule()
        # A day with a title or a note counts as a curator's. The date is read under the lock.
        coming.filter(
            date__gt=today(), curated=False, deal__suggested_piles__lte=TOO_EASY_PILES
        ).delete()


def estimate_next_unchecked() -> bool:
    """Try suggestions on one candidate that lacks that figure. False when none does."""
    unchecked = Deal.objects.filter(
        use=Deal.Use.RESERVED, state=Deal.State.SOLVED, suggested_piles=None, contest=None
    )
    if deal := unchecked.first():
        _estimate_again(deal)
    return deal is not None


def _estimate_again(deal: Deal) -> None:
    dealing.record_estimate(deal, estimate(deal.row, Level(deal.level)))
    # A curator may meanwhile have sent it back to the solver, for another level.
    Deal.objects.filter(pk=deal.pk, level=deal.level, state=Deal.State.SOLVED).update(
        mean_piles=deal.mean_piles, suggested_piles=deal.suggested_piles, difficulty=deal.difficulty
    )


def fill_pool(size: int = POOL_SIZE) -> None:
    for level, difficulty in product(DAILY_LEVELS, Difficulty):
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
        dealing.settle(deal, estimate(deal.row, Level(deal.level)))
        deal.save()
        return True
