"""What the short rows of an upload would do to the puzzles of their days."""

from common.refusals import Illegal
from game.curation import hand_made
from game.curation.log import say
from game.curation.schedule import require_changeable
from game.curation.sheets.proposals import Proposal
from game.curation.steps import Effect, Step
from game.rules import Level


def judge_puzzles(proposals: list[Proposal]) -> list[Step]:
    steps = [Step(proposal, Level.PUZZLE, None, proposal.day, {}) for proposal in proposals]
    chosen = hand_made.chosen_rows({step.day for step in steps if step.day})
    used = hand_made.used_rows({proposal.cards for proposal in proposals})
    claims: dict[object, Proposal] = {}
    for step in steps:
        try:
            _require_sound(step.proposal, claims)
            assert step.day
            _judge(step, chosen.get(step.day, ""), used)
        except Illegal as refusal:
            step.refuse(str(refusal))
    changes = [step for step in steps if step.is_change]
    rows = hand_made.ask_about([step.proposal.cards for step in changes])
    for step in changes:
        step.row = rows[step.proposal.cards]
        # The text stays, so that the solver's answer does not outdate the preview's stamp.
        if step.row.problem:
            step.effect = Effect.FAULT
    return steps


def _require_sound(proposal: Proposal, claims: dict[object, Proposal]) -> None:
    if proposal.faults:
        raise Illegal(" ".join(proposal.faults))
    for what, claim in [("cards", proposal.cards), ("day", proposal.day)]:
        if (first := claims.setdefault(claim, proposal)) is not proposal:
            raise Illegal(f"{first.place} has a puzzle with the same {what}.")


def _judge(step: Step, chosen: str, used: dict[str, str]) -> None:
    proposal = step.proposal
    assert step.day
    if proposal.cards == chosen:
        step.text = f"Already the puzzle of {say(step.day)}."
        return
    require_changeable(step.day)
    if proposal.cards in used:
        raise Illegal(used[proposal.cards])
    step.effect, step.text = Effect.PUZZLE, f"A row of {len(proposal.cards.split())} cards."
    if proposal.title or proposal.note or proposal.clue:
        step.text += " A puzzle has no title, note or clue, so those are left out."
    if chosen:
        step.conflicts.append(f"It replaces the hand-made row that {say(step.day)} has.")
