"""What an upload would do to the schedule, line by line.

A line of this site's own export asks only for what was edited in it since. Any other line asks for
what its cells hold, and an empty cell asks for nothing.
"""

from datetime import date

from common.refusals import Illegal
from game.curation import clues, schedule, secrecy
from game.curation.log import say
from game.curation.models import Candidate
from game.curation.planning import held_days
from game.curation.puzzle_steps import judge_puzzles
from game.curation.sheets.marks import Mark
from game.curation.sheets.proposals import Proposal
from game.curation.sheets.text import SAVE_AS, lost_in_saving
from game.curation.steps import Effect, Preview, Step
from game.curation.words import Words, words_by_day
from game.deals.models import Daily, Deal
from game.rules import DAILY_LEVELS, Level


def preview(user_id: int, proposals: list[Proposal], default_level: Level) -> Preview:
    """What an import would do. The curator must have agreed to play these cards unranked."""
    puzzles = judge_puzzles([each for each in proposals if each.level == Level.PUZZLE])
    proposals = [each for each in proposals if each.level != Level.PUZZLE]
    deals = Deal.objects.select_related("contest__daily", "candidate")
    stored = deals.in_bulk([proposal.cards for proposal in proposals], field_name="cards")
    # Whatever the preview says of these cards tells the curator which deal they are.
    secret = [deal for deal in stored.values() if secrecy.cards_are_secret(deal)]
    secrecy.reveal(user_id, secret, "in an upload")
    steps = _Judge(proposals, stored, default_level).judge() + puzzles
    return Preview(sorted(steps, key=lambda step: step.proposal.line))


class _Judge:
    """Holds the schedule as it stands, and the cards and days that lines have claimed."""

    def __init__(self, proposals: list[Proposal], stored: dict[str, Deal], default: Level) -> None:
        codes = [proposal.mark.code for proposal in proposals if proposal.mark]
        self.exported = Deal.objects.filter(use=Deal.Use.RESERVED).in_bulk(codes, field_name="code")
        self.steps = [self._step(p, stored.get(p.cards), default) for p in proposals]
        days = {step.day for step in self.steps if step.day}
        days |= {daily.date for deal in stored.values() if (daily := deal.daily)}
        self.words = words_by_day(days)
        self.held = {level: held_days(level) for level in DAILY_LEVELS}
        self.claims: dict[object, Proposal] = {}

    def judge(self) -> list[Step]:
        # Untouched lines first, so that a clash with one is a fault of the line that was edited.
        for step in sorted(self.steps, key=lambda step: not self._is_untouched(step)):
            try:
                self._judge(step)
            except Illegal as refusal:
                step.refuse(str(refusal))
        self._judge_moves([step for step in self.steps if step.effect == Effect.MOVE])
        for step in self.steps:
            if step.effect != Effect.FAULT:
                self._judge_clue(step)
        return self.steps

    def _step(self, proposal: Proposal, deal: Deal | None, default: Level) -> Step:
        mark, daily = self._mark(proposal), deal.daily if deal else None
        known = self.exported[mark.code] if mark else deal
        level = Level(known.level) if known and known.use == Deal.Use.RESERVED else default
        edits = {
            name: text
            for name, text in proposal.words.items()
            if (mark.differs(name, text) if mark else text)
        }
        day = proposal.day
        if day is None and mark and not proposal.has_date_column:
            day = mark.day
        elif day is None and daily and not mark:
            day = daily.date
        return Step(proposal, proposal.level or level, deal, day, edits)

    def _mark(self, proposal: Proposal) -> Mark | None:
        """The line's export mark, unless it is another site's or was copied from another row."""
        mark = proposal.mark
        if mark is None or (deal := self.exported.get(mark.code)) is None:
            return None
        same_day = proposal.day == mark.day and proposal.level in (None, deal.level)
        return mark if same_day or proposal.cards == deal.cards else None

    def _is_in_place(self, step: Step) -> bool:
        """Whether it is an exported line with the date, level and cards that it had."""
        mark, deal = self._mark(step.proposal), step.deal
        now = (step.day, deal.code, step.level) if deal else None
        return bool(mark and now == (mark.day, mark.code, self.exported[mark.code].level))

    def _is_untouched(self, step: Step) -> bool:
        return self._is_in_place(step) and not step.edits

    def _judge(self, step: Step) -> None:
        proposal, daily = step.proposal, step.deal.daily if step.deal else None
        if faults := proposal.faults + self._repeats(step):
            raise Illegal(" ".join(faults))
        if self._is_untouched(step):
            step.text = "Not edited since the export."
        elif self._is_in_place(step) or (
            daily and (daily.date, daily.level) == (step.day, step.level)
        ):
            self._for_words(step, daily)
        elif daily:
            self._for_move(step, daily)
        else:
            self._for_candidate(step)

    def _judge_clue(self, step: Step) -> None:
        proposal, deal, mark = step.proposal, step.deal, self._mark(step.proposal)
        clue, now = proposal.clue, deal.clue if deal else ""
        if mark and "clue" in proposal.columns:
            clue = None if (clue or "") == mark.clue else clue or ""
        if clue is None or (deal and deal.state == Deal.State.SOLVED and clue == now):
            return
        try:
            if deal:
                clues.require_open_to_a_clue(deal)
        except Illegal as refusal:
            return step.refuse(str(refusal))
        if mark and deal and deal.code == mark.code and now != mark.clue:
            step.conflicts.append("Somebody changed the clue after the export.")
        if step.effect == Effect.KEEP:
            step.effect, step.text = Effect.CLUE, ""
        step.clue, step.text = clue, f"{step.text} {clues.describe(now, clue)}".strip()

    def _repeats(self, step: Step) -> list[str]:
        proposal, claimed = step.proposal, {}
        if proposal.cards:
            claimed["cards"] = self.claims.setdefault(proposal.cards, proposal)
        if step.day and not self._is_untouched(step):
            claimed["day and level"] = self.claims.setdefault((step.day, step.level), proposal)
        return [
            f"{first.place} has the same {what}."
            for what, first in claimed.items()
            if first is not proposal
        ]

    def _words_on(self, day: date | None, level: str) -> Words:
        return self.words.get((day, level), Words()) if day else Words()

    def _find_conflicts(self, step: Step, now: Words) -> None:
        """Words that were edited both in the file and on the site, or that saving spoilt."""
        if mark := self._mark(step.proposal):
            step.conflicts += [
                f"Somebody changed the {name} after the export."
                for name, text in now._asdict().items()
                if step.edits.get(name, text) != text and mark.differs(name, text)
            ]
            step.conflicts += [
                f"“{lost}” in the {name} seems to have become “?” in saving. {SAVE_AS}"
                for name, text in now._asdict().items()
                if (lost := lost_in_saving(text, step.edits.get(name) or text))
            ]

    def _for_words(self, step: Step, daily: Daily | None) -> None:
        assert step.day
        now = self._words_on(step.day, step.level)
        has_deal = daily and daily.date == step.day
        if changes := now.changes_to(now.edited(step.edits)):
            step.effect, step.text, step.rewords_day = Effect.RETITLE, changes, True
            self._find_conflicts(step, now)
            if not has_deal:
                step.conflicts.append("Somebody took this deal off the day after the export.")
        else:
            step.text = f"Already the daily of {say(step.day)}." if has_deal else "Already done."

    def _for_move(self, step: Step, daily: Daily) -> None:
        mark = self._mark(step.proposal)
        if mark is None or daily.level != step.level:
            raise Illegal(
                f"These cards are already the {daily.get_level_display()} daily of "
                f"{say(daily.date)}, and no deal is a daily twice."
            )
        if step.day is None:
            raise Illegal(
                f"Its date is empty. Put {mark.day} back, or hand the day back on its page."
            )
        schedule.require_changeable(daily.date)
        schedule.require_changeable(step.day)
        step.effect, step.rewords_day = Effect.MOVE, True
        # A new date takes the whole row to that day. New cards leave the day's words alone.
        step.carries_words = step.day != mark.day
        if step.carries_words and daily.date != mark.day:
            step.conflicts.append(f"Somebody moved this deal off {say(mark.day)} after the export.")

    def _judge_moves(self, moves: list[Step]) -> None:
        leaving = {(moved_daily(step).date, step.level): step for step in moves}
        filled = {(step.day, step.level) for step in moves}
        for step in moves:
            assert step.day
            step.needs = leaving.get((step.day, step.level))
            if step.day in self.held[step.level] and not step.needs:
                step.refuse(_held(step.day, step.level))
            else:
                self._describe_move(step, (moved_daily(step).date, step.level) in filled)
        _pass_on_trouble(moves)

    def _describe_move(self, step: Step, is_refilled: bool) -> None:
        assert step.day
        origin = moved_daily(step).date
        there = self._words_on(step.day, step.level)
        words = self._words_on(origin, step.level) if step.carries_words else there
        self._find_conflicts(step, words)
        there_leaves = step.needs and step.needs.carries_words
        if step.carries_words and any(there) and not there_leaves:
            step.conflicts.append(f"It replaces the words that {say(step.day)} has.")
        sentences = [
            f"Moves the deal from {say(origin)} to {say(step.day)}.",
            there.changes_to(words.edited(step.edits)),
            "" if is_refilled else f"The scheduler deals {say(origin)} afresh.",
        ]
        step.text = " ".join(filter(None, sentences))

    def _for_candidate(self, step: Step) -> None:
        deal, level, day = step.deal, step.level, step.day
        if deal and deal.use != Deal.Use.RESERVED:
            raise Illegal(f"These cards are {schedule.IN_OTHER_USE}, so they cannot be a daily.")
        if deal and deal.level == level and deal.state == Deal.State.UNSOLVED:
            raise Illegal(f"The solver has already found no way to win these at {level.label}.")
        candidate: Candidate | None = getattr(deal, "candidate", None)
        mark = self._mark(step.proposal)
        if mark and deal and deal.code == mark.code:
            step.conflicts.append(f"Somebody took this deal off {say(mark.day)} after the export.")
        there = self._words_on(day, level)
        step.rewords_day = any(there)
        words = Words(candidate.title, candidate.note) if candidate and not any(there) else there
        changes = [words.changes_to(words.edited(step.edits))]
        changes = list(filter(None, changes + _candidate_changes(step, candidate)))
        if candidate and not changes and day in (None, candidate.wanted_on):
            step.text = "Already a candidate."
            return
        if day:
            self._require_free(day, level, candidate)
            changes.insert(0, "Takes its day once it is solved.")
            self._find_conflicts(step, there)
        elif not candidate:
            changes.insert(0, "Becomes a candidate.")
        step.effect, step.text = Effect.ADD, " ".join(changes)

    def _require_free(self, day: date, level: Level, candidate: Candidate | None) -> None:
        schedule.require_changeable(day)
        own = candidate and (candidate.wanted_on, candidate.deal.level) == (day, level)
        if day in self.held[level] and not own:
            raise Illegal(_held(day, level))


def moved_daily(step: Step) -> Daily:
    assert step.deal
    assert step.deal.daily
    return step.deal.daily


def _pass_on_trouble(moves: list[Step]) -> None:
    """A move shares the fault or the conflict of the one that must clear its day."""
    waiting_for = {step.needs.proposal.line: step for step in moves if step.needs}
    troubled = [step for step in moves if step.conflicts or step.effect == Effect.FAULT]
    while troubled:
        cause = troubled.pop()
        step = waiting_for.get(cause.proposal.line)
        if step is None or step.effect == Effect.FAULT:
            continue
        reason = f"{cause.proposal.place} must clear its day first, and"
        if cause.effect == Effect.FAULT:
            step.refuse(f"{reason} has a fault.")
        elif not step.conflicts:
            step.conflicts.append(f"{reason} has a conflict.")
        else:
            continue
        troubled.append(step)


def _held(day: date, level: Level) -> str:
    return (
        f"Another chosen {level.label} deal holds {say(day)}. Pick another day, "
        "or hand that one back to the scheduler first."
    )


def _candidate_changes(step: Step, candidate: Candidate | None) -> list[str]:
    if candidate is None:
        return []
    changes = []
    if candidate.rejected:
        changes.append("Restores a rejected candidate.")
    if candidate.deal.state == Deal.State.FAILED:
        changes.append("Gives the solver another try.")
    if candidate.deal.level != step.level:
        changes.append(f"Changes a candidate's level to {step.level.label}.")
    if candidate.wanted_on and step.day not in (None, candidate.wanted_on):
        changes.append(f"Gives up {say(candidate.wanted_on)}.")
    return changes
