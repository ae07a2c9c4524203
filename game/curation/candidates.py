"""Asking for candidates, and turning them down."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.contrib.postgres.aggregates import ArrayAgg
from django.db import transaction
from django.db.models import Count, F, Q, QuerySet, Sum
from django.utils import timezone

from common.refusals import Illegal
from common.waking import wake
from game.curation import log
from game.curation.models import STAGE, Batch, Candidate
from game.deals.dailies import lock_schedule
from game.deals.models import Deal
from game.rules import Level

MOST_AT_ONCE = 100
MOST_WAITING = 1000
PROGRESS_SHOWN_FOR = timedelta(minutes=10)


def all_candidates() -> QuerySet[Any]:
    """Every candidate, annotated with its `stage`."""
    return Candidate.objects.select_related("deal__contest__daily", "batch").annotate(stage=STAGE)


@transaction.atomic
def ask_for(user_id: int, size: int, levels: Iterable[Level], **wishes: Any) -> None:
    """Ask the workers for candidates. `wishes` are a `Batch`'s clues, difficulty and chances."""
    if (Batch.objects.aggregate(waiting=Sum("to_make"))["waiting"] or 0) >= MOST_WAITING:
        raise Illegal(f"{MOST_WAITING:,} deals are already waiting for the workers. Ask later.")
    for level in levels:
        batch = Batch.objects.create(
            user_id=user_id, size=size, to_make=size, level=level, **wishes
        )
        log.record(user_id, batch, "Asked for them.")
    wake("game.curation.tasks.make_candidates")


def batches_in_progress() -> QuerySet[Any]:
    """Unfinished and recent batches, with counts of what became of their deals."""
    waiting = Q(candidates__deal__state=Deal.State.WAITING) | Q(candidates__wanted_on__isnull=False)
    ready = Q(
        candidates__deal__state=Deal.State.SOLVED,
        candidates__rejected=False,
        candidates__deal__contest=None,
    )
    batches = Batch.objects.annotate(
        done=F("size") - F("to_make") - Count("candidates", filter=waiting),
        ready=ArrayAgg("candidates", filter=ready, order_by="candidates"),
        unsolved=Count("candidates", filter=Q(candidates__deal__state=Deal.State.UNSOLVED)),
        set_aside=Count("candidates", filter=Q(candidates__deal__state=Deal.State.FAILED)),
        unplaced=Count("candidates", filter=Q(candidates__problem__gt="")),
    )
    recent = Q(created_at__gte=timezone.now() - PROGRESS_SHOWN_FOR)
    return batches.filter(recent | Q(done__lt=F("size"))).order_by("pk")


@transaction.atomic
def set_rejected(user_id: int, deal_ids: Iterable[int], *, rejected: bool) -> int:
    """Reject or restore candidates, and count those that changed. Scheduled ones are left."""
    lock_schedule()
    changing = all_candidates().filter(pk__in=deal_ids, deal__contest__daily=None)
    changed = list(changing.exclude(rejected=rejected))
    Candidate.objects.filter(pk__in=[candidate.pk for candidate in changed]).update(
        rejected=rejected, wanted_on=None
    )
    message = "Rejected." if rejected else "Restored."
    log.record_each(user_id, ((candidate.deal, message) for candidate in changed))
    return len(changed)
