"""Storing an upload, and scheduling its deals as the workers solve them."""

import logging
from collections.abc import Collection
from datetime import date

from django.db import InterfaceError, OperationalError, transaction

from common.refusals import Illegal
from common.waking import wake
from game.curation import clues, hand_made, log, schedule
from game.curation.models import Batch, Candidate
from game.curation.previewing import moved_daily, preview
from game.curation.sheets.proposals import Proposal
from game.curation.steps import Effect, Preview, Step
from game.curation.words import Words, words_of
from game.deals.dailies import lock_schedule
from game.deals.models import Deal
from game.play.exposures import reveal_to_staff
from game.rules import Level

logger = logging.getLogger(__name__)


@transaction.atomic
def store(
    user_id: int,
    proposals: list[Proposal],
    default_level: Level,
    *,
    seen: str,
    ticked: Collection[int] | None = None,
) -> tuple[Preview, list[Step]]:
    """Carry out the ticked lines, if they still do what the preview with this stamp said.

    Given no ticks, it takes every change that has no conflict. It returns the steps taken too.
    """
    lock_schedule()
    plan = preview(user_id, proposals, default_level)
    if plan.stamp != seen:
        raise Illegal(
            "Nothing was stored, because the text or the schedule changed after your preview. "
            "Here it is afresh."
        )
    lines = plan.unopposed if ticked is None else ticked
    steps = [step for step in plan.changes if step.proposal.line in lines]
    if not steps:
        advice = "Tick at least one line." if plan.changes else "No line can be imported."
        raise Illegal(f"Nothing was stored. {advice}")
    if moves := [step for step in steps if step.effect == Effect.MOVE]:
        schedule.move(user_id, [_as_move(step, lines) for step in moves])
        wake("game.deals.tasks.fill_dailies")
    for step in steps:
        if step.day and step.rewords_day and step.effect != Effect.ADD:
            schedule.reword(user_id, step.day, step.level, step.edits)
    if added := [step for step in steps if step.effect == Effect.ADD]:
        _add(user_id, added)
        wake("game.deals.tasks.solve_waiting")
        wake("game.curation.tasks.schedule_uploads")
    for step in steps:
        if step.deal and step.clue is not None:
            clues.set_clue(user_id, step.deal.pk, step.clue, seen=step.deal.clue)
        if step.day and step.effect == Effect.PUZZLE:
            chosen = hand_made.chosen_row(step.day)
            hand_made.choose(user_id, step.day, step.proposal.cards, seen=chosen)
    return plan, steps


@transaction.atomic
def schedule_next_upload() -> bool:
    """Give one uploaded deal its day, or keep the reason why not. False when none is due."""
    due = Candidate.objects.exclude(wanted_on=None).exclude(deal__state=Deal.State.WAITING)
    # This runs every few seconds, and with nothing to do it need not queue for the lock.
    if not due.exists():
        return False
    lock_schedule()
    candidate = due.select_related("deal", "batch").order_by("wanted_on").first()
    if candidate is None:
        return False
    assert candidate.wanted_on
    if reason := _schedule_upload(candidate, candidate.wanted_on):
        candidate.problem = f"It did not get {log.say(candidate.wanted_on)}. {reason}"
        candidate.wanted_on = None
        candidate.save(update_fields=["problem", "wanted_on"])
    return True


def _schedule_upload(candidate: Candidate, day: date) -> str:
    """The reason why not, if it fails. Only a database that is away leaves it in the queue."""
    if candidate.batch is None or candidate.batch.user_id is None:
        return "The account that uploaded it has been deleted."
    try:
        with transaction.atomic():
            daily = schedule.choose(candidate.batch.user_id, candidate.deal, day)
            # A colleague's later text stays.
            edits = {
                name: text
                for name, (was, text) in candidate.day_edits.items()
                if getattr(daily, name) == was
            }
            schedule.reword(candidate.batch.user_id, day, daily.level, edits)
    except Illegal as refusal:
        return str(refusal)
    except (InterfaceError, OperationalError):
        raise
    except Exception:
        logger.exception("Scheduling %s failed.", candidate.deal)
        return "Scheduling it failed, and the site’s log has the error."
    return ""


def _as_move(step: Step, ticked: Collection[int]) -> schedule.Move:
    assert step.day
    if step.needs and step.needs.proposal.line not in ticked:
        raise Illegal(
            f"Nothing was stored. {step.proposal.place} needs the day that "
            f"{step.needs.proposal.place.lower()} gives up, so tick both or neither."
        )
    return schedule.Move(moved_daily(step), step.day, step.carries_words)


def _add(user_id: int, steps: list[Step]) -> None:
    """Store the new deals in bulk, because the scheduler and other curators wait meanwhile."""
    batch = Batch.objects.create(user_id=user_id, size=len(steps))
    candidates = [_candidate(step, batch) for step in steps]
    deals = [candidate.deal for candidate in candidates]
    Deal.objects.bulk_create(deal for deal in deals if deal.pk is None)
    Candidate.objects.bulk_create(
        candidates,
        update_conflicts=True,
        unique_fields=["deal"],
        update_fields=["batch", "rejected", "problem", "wanted_on", "day_edits", "title", "note"],
    )
    reveal_to_staff(user_id, *deals)
    log.record_each(user_id, zip(deals, (f"Uploaded. {step.text}" for step in steps), strict=True))


def _candidate(step: Step, batch: Batch) -> Candidate:
    """The unsaved candidate that a line makes. A failed or re-levelled deal is solved again."""
    proposal = step.proposal
    deal = step.deal or Deal(cards=proposal.cards, level=step.level, use=Deal.Use.RESERVED)
    if step.deal is None and step.clue is not None:
        deal.clue, deal.is_clue_chosen = step.clue, True
    candidate = getattr(deal, "candidate", None) or Candidate(deal=deal)
    if deal.level != step.level or deal.state == Deal.State.FAILED:
        Deal.objects.filter(pk=deal.pk).update(
            level=step.level,
            state=Deal.State.WAITING,
            line="",
            clue="",
            is_clue_chosen=False,
            casual_chance=None,
            taught_chance=None,
            difficulty="",
        )
    candidate.batch, candidate.rejected, candidate.problem = batch, False, ""
    candidate.wanted_on = step.day or candidate.wanted_on
    if step.day and step.rewords_day:
        # They wait with the deal, which may turn out to have no win and never get the day.
        there = words_of(step.day, step.level)
        candidate.day_edits = {
            name: [getattr(there, name), new] for name, new in step.edits.items()
        }
    else:
        candidate.day_edits = {}
        candidate.title, candidate.note = Words(candidate.title, candidate.note).edited(step.edits)
    return candidate
