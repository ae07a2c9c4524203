"""Keeps the site supplied with deals. Every function is safe to run twice, or twice at once."""

import logging
from datetime import timedelta
from itertools import product

from django.db import transaction
from django.db.models import QuerySet

from game.deals import dealing
from game.deals.dailies import DAYS_AHEAD, add_daily, lock_schedule, remove_daily
from game.deals.days import today
from game.deals.models import UNRATED, Daily, Deal
from game.deals.pool import POOL_SIZE
from game.rules import DAILY_LEVELS
from game.solver.bands import Difficulty

logger = logging.getLogger(__name__)


def fill_dailies(days_ahead: int = DAYS_AHEAD) -> None:
    """Fill each gap from today on, the soonest first. A day that has a daily is left alone."""
    first = today()
    _drop_unrated_dailies()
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


def _drop_unrated_dailies() -> None:
    """Take off each coming automatic daily that was not chosen for its chance of a win."""
    if _unrated_automatic().exists():
        with transaction.atomic():
            lock_schedule()
            for daily in _unrated_automatic():
                remove_daily(daily)


def _unrated_automatic() -> QuerySet[Daily]:
    return Daily.objects.filter(date__gt=today(), curated=False, deal__casual_chance=None)


def rate_next_unrated() -> bool:
    """Rate the newest deal that lacks its chances, such as after a new clue. False if none does."""
    unrated = Deal.objects.filter(UNRATED).exclude(pk__in=_unrated_automatic().values("deal"))
    if (deal := unrated.order_by("pk").last()) is None:
        return False
    # A curator may meanwhile change its clue or its level, and then it is rated again.
    as_read = unrated.filter(
        pk=deal.pk, level=deal.level, clue=deal.clue, is_clue_chosen=deal.is_clue_chosen
    )
    dealing.rate(deal)
    found = ("clue", "casual_chance", "taught_chance", "simulated_ends", "difficulty")
    as_read.update(**{name: getattr(deal, name) for name in found})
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
            if dealing.find_line(deal):
                dealing.rate(deal)
        except Exception:
            # Left waiting, it would be first in the queue for ever.
            logger.exception("The solver failed on %s.", deal)
            deal.state = Deal.State.FAILED
        deal.save()
        return True
