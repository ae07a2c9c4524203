"""Makes the candidates that curators asked for. It loads the solver, so only workers import it."""

import logging
from itertools import islice

from django.db import transaction

from game.curation.models import Batch, Candidate
from game.curation.planning import free_days, tomorrow
from game.deals import dealing
from game.deals.models import Deal
from game.rules import Level
from game.solver.bands import Difficulty

logger = logging.getLogger(__name__)


@transaction.atomic
def make_next_candidate() -> bool:
    """Add one deal to the oldest unfinished batch. False when there is none."""
    unfinished = Batch.objects.filter(to_make__gt=0).order_by("pk")
    batch = unfinished.select_for_update(skip_locked=True).first()
    if batch is None:
        return False
    deal = _next_deal(batch)
    if deal:
        deal.save()
        Candidate.objects.create(deal=deal, batch=batch)
    else:
        batch.failed += 1
    batch.to_make -= 1
    batch.save(update_fields=["to_make", "failed"])
    return True


def _next_deal(batch: Batch) -> Deal | None:
    """The batch's next deal, or None if the solver raised: later batches must not be held up."""
    level = Level(batch.level)
    day = next(islice(free_days(level, tomorrow()), batch.size - batch.to_make, None))
    try:
        if batch.difficulty:
            difficulty = Difficulty(batch.difficulty)
            return dealing.deal_of_difficulty(level, difficulty, Deal.Use.RESERVED)
        return dealing.deal_for_weekday(level, day.weekday())
    except Exception:
        logger.exception("The solver failed on a deal of batch %s.", batch.pk)
        return None
