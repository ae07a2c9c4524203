"""What an upload would do to the schedule, line by line."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from hashlib import sha256

from game.common.refusals import Illegal
from game.curation import schedule, secrecy
from game.curation.log import say
from game.curation.models import Candidate
from game.curation.planning import held_days
from game.curation.sheets.proposals import Proposal
from game.deals.models import Daily, Deal
from game.rules import DAILY_LEVELS, Level


class Effect(StrEnum):
    FAULT = "fault"
    KEEP = "keep"
    RETITLE = "retitle"
    ADD = "add"
    """As a candidate, which takes its day, if it has one, once it is solved."""


@dataclass(frozen=True)
class Step:
    proposal: Proposal
    level: Level
    deal: Deal | None
    """The stored deal with these cards."""
    effect: Effect
    text: str


@dataclass(frozen=True)
class Preview:
    steps: list[Step]

    @property
    def faults(self) -> list[Step]:
        return [step for step in self.steps if step.effect == Effect.FAULT]

    @property
    def sound(self) -> list[Step]:
        """Changes first, so that one is not lost among many lines that change nothing."""
        sound = [step for step in self.steps if step.effect != Effect.FAULT]
        return sorted(sound, key=lambda step: step.effect == Effect.KEEP)

    @property
    def changes(self) -> list[Step]:
        return [step for step in self.sound if step.effect != Effect.KEEP]

    @property
    def stamp(self) -> str:
        """Differs if the text, or what it would do, is no longer what the curator was shown."""
        shown = [(step.proposal, step.level, step.text) for step in self.steps]
        return sha256(repr(shown).encode()).hexdigest()


def preview(user_id: int, proposals: list[Proposal], default_level: Level) -> Preview:
    """It stores no deal. The curator must have agreed to play these cards unranked."""
    stored = Deal.objects.select_related("contest__daily", "candidate").in_bulk(
        [proposal.cards for proposal in proposals], field_name="cards"
    )
    # Whatever the preview says of these cards tells the curator which deal they are.
    secret = [deal for deal in stored.values() if secrecy.cards_are_secret(deal)]
    secrecy.reveal(user_id, secret, "in an upload")
    judge = _Judge()
    return Preview([judge.step(p, stored.get(p.cards), default_level) for p in proposals])


class _Judge:
    """Remembers which cards and days the lines so far have claimed."""

    def __init__(self) -> None:
        self.held = {level: held_days(level) for level in DAILY_LEVELS}
        self.line_of_cards: dict[str, int] = {}
        self.line_of_day: dict[tuple[date, Level], int] = {}

    def step(self, proposal: Proposal, deal: Deal | None, default_level: Level) -> Step:
        level = proposal.level or (
            Level(deal.level) if deal and deal.use == Deal.Use.RESERVED else default_level
        )
        faults = proposal.faults + self._repeats(proposal, level)
        try:
            if faults:
                raise Illegal(" ".join(faults))
            if deal and (daily := deal.daily):
                effect, text = _for_daily(proposal, level, daily)
            else:
                effect, text = self._for_candidate(proposal, level, deal)
        except Illegal as refusal:
            effect, text = Effect.FAULT, str(refusal)
        return Step(proposal, level, deal, effect, text)

    def _repeats(self, proposal: Proposal, level: Level) -> list[str]:
        line, faults = proposal.line, []
        if proposal.cards and (first := self.line_of_cards.setdefault(proposal.cards, line)) < line:
            faults.append(f"Line {first} has the same cards.")
        if (
            proposal.day
            and (first := self.line_of_day.setdefault((proposal.day, level), line)) < line
        ):
            faults.append(f"Line {first} has the same day and level.")
        return faults

    def _for_candidate(
        self, proposal: Proposal, level: Level, deal: Deal | None
    ) -> tuple[Effect, str]:
        if deal and deal.use != Deal.Use.RESERVED:
            raise Illegal(f"These cards are {schedule.IN_OTHER_USE}, so they cannot be a daily.")
        if deal and deal.level == level and deal.state == Deal.State.UNSOLVED:
            raise Illegal(f"The solver has already found no way to win these at {level.label}.")
        candidate: Candidate | None = getattr(deal, "candidate", None)
        if candidate and _asks_nothing_new(proposal, level, candidate):
            return Effect.KEEP, "Already a candidate."
        changes = _candidate_changes(proposal, level, candidate) if candidate else []
        if proposal.day is None:
            return Effect.ADD, " ".join(changes or ["Becomes a candidate."])
        schedule.require_changeable(proposal.day)
        own = candidate and (candidate.wanted_on, candidate.deal.level) == (proposal.day, level)
        if proposal.day in self.held[level] and not own:
            raise Illegal(
                f"Another chosen {level.label} deal holds {say(proposal.day)}. Pick another day, "
                "or hand that one back to the scheduler first."
            )
        return Effect.ADD, " ".join(["Takes its day once it is solved.", *changes])


def _for_daily(proposal: Proposal, level: Level, daily: Daily) -> tuple[Effect, str]:
    if level != daily.level or proposal.day not in (None, daily.date):
        raise Illegal(
            f"These cards are already the {daily.get_level_display()} daily of {say(daily.date)}, "
            "and no deal is a daily twice."
        )
    if changes := _text_changes(proposal, daily):
        return Effect.RETITLE, " ".join(changes)
    return Effect.KEEP, f"Already the daily of {say(daily.date)}."


def _asks_nothing_new(proposal: Proposal, level: Level, candidate: Candidate) -> bool:
    same_day = proposal.day in (None, candidate.wanted_on)
    return same_day and not _candidate_changes(proposal, level, candidate)


def _candidate_changes(proposal: Proposal, level: Level, candidate: Candidate) -> list[str]:
    changes = _text_changes(proposal, candidate)
    if candidate.rejected:
        changes.append("Restores a rejected candidate.")
    if candidate.deal.state == Deal.State.FAILED:
        changes.append("Gives the solver another try.")
    if candidate.deal.level != level:
        changes.append(f"Changes a candidate's level to {level.label}.")
    if candidate.wanted_on and proposal.day not in (None, candidate.wanted_on):
        changes.append(f"Gives up {say(candidate.wanted_on)}.")
    return changes


def _text_changes(proposal: Proposal, old: Daily | Candidate) -> list[str]:
    """An empty cell erases nothing."""
    return [
        f"Changes the {name} from “{was}” to “{new}”." if was else f"Adds the {name} “{new}”."
        for name, was, new in [
            ("title", old.title, proposal.title),
            ("note", old.note, proposal.note),
        ]
        if new and new != was
    ]
