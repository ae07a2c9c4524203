from django.db import transaction

from common.waking import wake
from game.deals.models import Deal
from game.rules import Level
from game.solver.bands import Difficulty

# For each level and difficulty.
POOL_SIZE = 10


@transaction.atomic
def take_from_pool(level: Level, difficulty: Difficulty) -> Deal | None:
    """A deal that nobody has seen, or None while the workers catch up."""
    wake("game.deals.tasks.fill_pool")
    stock = Deal.objects.filter(use=Deal.Use.POOL, level=level, difficulty=difficulty)
    deal = stock.select_for_update(skip_locked=True).first()
    if deal:
        deal.use = Deal.Use.PRACTICE
        deal.save(update_fields=["use"])
    return deal


def serve(deal: Deal) -> None:
    """Take this very deal out of the pool, if it is still there."""
    if Deal.objects.filter(pk=deal.pk, use=Deal.Use.POOL).update(use=Deal.Use.PRACTICE):
        wake("game.deals.tasks.fill_pool")
    deal.refresh_from_db(fields=["use"])
