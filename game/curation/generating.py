"""Makes the candidates that curators asked for. It loads the solver, so only workers import it."""

import logging
from itertools import islice

from django.db import transaction

from game.curation.models import Batch, Candidate
from game.curation.planning import free_days, tomorrow
from game.deals import dealing
from game.deals.models import Deal
from game.rules import Level
from game.solver import bands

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
    level, number = Level(batch.level), batch.size - batch.to_make
    clue = batch.clues[number * len(batch.clues) // batch.size] if batch.clues else ""
    try:
        return dealing.new_deal(level, Deal.Use.RESERVED, _band(batch, number), clue)
    except Exception:
        logger.exception("The solver failed on a deal of batch %s.", batch.pk)
        return None


def _band(batch: Batch, number: int) -> bands.Band:
    level = Level(batch.level)
    if batch.first_chance is not None and batch.last_chance is not None:
        way = number / max(batch.size - 1, 1)
        return bands.around(
            level, batch.first_chance + way * (batch.last_chance - batch.first_chance)
        )
    if batch.difficulty:
        return bands.band_of(level, bands.Difficulty(batch.difficulty))
    day = next(islice(free_days(level, tomorrow()), number, None))
    return bands.WEEK[level][day.weekday()]
