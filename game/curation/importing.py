"""Storing an upload, and scheduling its deals as the workers solve them."""

from django.db import transaction

from game.common.refusals import Illegal
from game.common.waking import wake
from game.curation import log, schedule
from game.curation.models import Batch, Candidate
from game.curation.previewing import Effect, Preview, Step, preview
from game.curation.sheets.proposals import Proposal
from game.deals.dailies import lock_schedule
from game.deals.models import Deal
from game.play.exposures import reveal_to_staff
from game.rules import Level


@transaction.atomic
def store(user_id: int, proposals: list[Proposal], default_level: Level, *, seen: str) -> Preview:
    """Carry out the sound lines, if they still do what the preview with this stamp said."""
    lock_schedule()
    plan = preview(user_id, proposals, default_level)
    if plan.stamp != seen:
        raise Illegal(
            "Nothing was stored, because the text or the schedule changed after your preview. "
            "Here it is afresh."
        )
    for step in plan.changes:
        if step.effect == Effect.RETITLE:
            _retitle(user_id, step)
    if added := [step for step in plan.changes if step.effect == Effect.ADD]:
        _add(user_id, added)
        wake("game.deals.tasks.solve_waiting")
        wake("game.curation.tasks.schedule_uploads")
    return plan


@transaction.atomic
def schedule_next_upload() -> bool:
    """Give one uploaded deal its day, or keep the reason why not. False when none is due."""
    lock_schedule()
    due = Candidate.objects.exclude(wanted_on=None).exclude(deal__state=Deal.State.WAITING)
    candidate = due.select_related("deal", "batch").order_by("wanted_on").first()
    if candidate is None:
        return False
    assert candidate.wanted_on
    user_id = candidate.batch.user_id if candidate.batch else None
    try:
        if user_id is None:
            raise Illegal("The account that uploaded it has been deleted.")
        schedule.choose(user_id, candidate.deal, candidate.wanted_on)
    except Illegal as refusal:
        candidate.problem = f"It did not get {log.say(candidate.wanted_on)}. {refusal}"
        candidate.wanted_on = None
        candidate.save(update_fields=["problem", "wanted_on"])
    return True


def _retitle(user_id: int, step: Step) -> None:
    assert step.deal
    daily, new = step.deal.daily, step.proposal
    assert daily
    title, note = new.title or daily.title, new.note or daily.note
    schedule.retitle(user_id, daily.date, daily.level, title, note, seen=schedule.stamp(daily))


def _add(user_id: int, steps: list[Step]) -> None:
    """In bulk, because the scheduler and other curators wait for the lock meanwhile."""
    batch = Batch.objects.create(user_id=user_id, size=len(steps))
    candidates = [_candidate(step, batch) for step in steps]
    deals = [candidate.deal for candidate in candidates]
    Deal.objects.bulk_create(deal for deal in deals if deal.pk is None)
    Candidate.objects.bulk_create(
        candidates,
        update_conflicts=True,
        unique_fields=["deal"],
        update_fields=["batch", "rejected", "problem", "wanted_on", "title", "note"],
    )
    reveal_to_staff(user_id, *deals)
    log.record_each(user_id, zip(deals, (f"Uploaded. {step.text}" for step in steps), strict=True))


def _candidate(step: Step, batch: Batch) -> Candidate:
    """As this line leaves it, unsaved. A deal that failed or changes level is solved again."""
    proposal = step.proposal
    deal = step.deal or Deal(cards=proposal.cards, level=step.level, use=Deal.Use.RESERVED)
    candidate = getattr(deal, "candidate", None) or Candidate(deal=deal)
    if deal.level != step.level or deal.state == Deal.State.FAILED:
        Deal.objects.filter(pk=deal.pk).update(
            level=step.level,
            state=Deal.State.WAITING,
            line="",
            mean_piles=None,
            suggested_piles=None,
            difficulty="",
        )
    candidate.batch, candidate.rejected, candidate.problem = batch, False, ""
    candidate.wanted_on = proposal.day or candidate.wanted_on
    candidate.title = proposal.title or candidate.title
    candidate.note = proposal.note or candidate.note
    return candidate
