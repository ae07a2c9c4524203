"""Keeps the site supplied with deals. Every function is safe to run twice, or twice at once."""

import logging
from datetime import timedelta
from itertools import product

from django.db import transaction

from game.deals import dealing
from game.deals.dailies import DAYS_AHEAD, add_daily, lock_schedule, remove_daily
from game.deals.days import today
from game.deals.models import Daily, Deal
from game.deals.pool import POOL_SIZE
from game.rules import DAILY_LEVELS, Level
from game.rules.suggestions import TOO_EASY_PILES
from game.solver.bands import Difficulty
from game.solver.difficulty import estimate

logger = logging.getLogger(__name__)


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
                add_daily(day, deal)


def _drop_easy_dailies() -> None:
    """Take off each coming automatic daily that suggestions alone would bring to five piles."""
    coming = Daily.objects.filter(date__gt=today())
    for daily in coming.filter(deal__suggested_piles=None).select_related("deal"):
        _estimate_again(daily.deal)
    with transaction.atomic():
        lock_schedule()
        # The date is read again under the lock.
        automatic = coming.filter(date__gt=today(), curated=False)
        for daily in automatic.filter(deal__suggested_piles__lte=TOO_EASY_PILES):
            remove_daily(daily)


def estimate_next_unchecked() -> bool:
    """Try suggestions on one candidate that lacks that figure. False when none does."""
    unchecked = Deal.objects.filter(
        use=Deal.Use.RESERVED, state=Deal.State.SOLVED, suggested_piles=None, contest=None
    )
    deal = unchecked.first()
    if deal and not _estimate_again(deal):
        with transaction.atomic():
            lock_schedule()
            unchecked.filter(pk=deal.pk).update(state=Deal.State.FAILED)
    return deal is not None


def _estimate_again(deal: Deal) -> bool:
    """False if the solver raised, which must not hold up the deals behind this one."""
    try:
        dealing.record_estimate(deal, estimate(deal.row, Level(deal.level)))
    except Exception:
        logger.exception("The solver failed on %s.", deal)
        return False
    # A curator may meanwhile have sent it back to the solver, for another level.
    Deal.objects.filter(pk=deal.pk, level=deal.level, state=Deal.State.SOLVED).update(
        mean_piles=deal.mean_piles, suggested_piles=deal.suggested_piles, difficulty=deal.difficulty
    )
    return True


def fill_pool(size: int = POOL_SIZE) -> None:
    """Stock the practice pool one of each kind in turn, so a new site soon has them all."""
    for wanted, level, difficulty in product(range(1, size + 1), DAILY_LEVELS, Difficulty):
        stock = Deal.objects.filter(use=Deal.Use.POOL, level=level, difficulty=difficulty)
        if stock.count() < wanted:
            dealing.deal_of_difficulty(level, difficulty, Deal.Use.POOL).save()


def solve_next_waiting() -> bool:
    """Solve the curator's deal that has waited longest. False when none is waiting."""
    with transaction.atomic():
        waiting = Deal.objects.filter(state=Deal.State.WAITING).order_by("pk")
        deal = waiting.select_for_update(skip_locked=True).first()
        if deal is None:
            return False
        try:
            dealing.settle(deal, estimate(deal.row, Level(deal.level)))
        except Exception:
            # Left waiting, it would be first in the queue for ever.
            logger.exception("The solver failed on %s.", deal)
            deal.state = Deal.State.FAILED
        deal.save()
        return True
