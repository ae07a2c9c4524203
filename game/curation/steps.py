"""What an import would do, as the preview shows it and as it is then carried out."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from hashlib import sha256

from game.curation.sheets.proposals import Proposal
from game.curation.words import Edits
from game.deals.models import Deal
from game.featured.models import HandMadeRow
from game.rules import Level


class Effect(StrEnum):
    FAULT = "fault"
    KEEP = "keep"
    RETITLE = "retitle"
    CLUE = "clue"
    """Only the deal's clue changes."""
    MOVE = "move"
    """A coming daily of an export takes another day."""
    ADD = "add"
    """As a candidate, which takes its day, if it has one, once it is solved."""
    PUZZLE = "puzzle"
    """A short row, which becomes its day's puzzle if it can be won."""


@dataclass
class Step:
    proposal: Proposal
    level: Level
    deal: Deal | None
    """The stored deal with these cards."""
    day: date | None
    edits: Edits
    """The words that this line asks for."""
    clue: str | None = None
    """The clue that it asks for, if it asks: a rank, or empty for none."""
    effect: Effect = Effect.KEEP
    text: str = ""
    conflicts: list[str] = field(default_factory=list)
    """Whose work it would undo. Such a line starts unticked."""
    rewords_day: bool = False
    """Whether the edits are for the day’s own words, and not for a candidate’s."""
    carries_words: bool = False
    """Whether a move takes the title and note along, as a swap does."""
    needs: "Step | None" = field(default=None, repr=False, compare=False)
    """The move that clears this one's day."""
    row: HandMadeRow | None = None
    """What the solver has found of a puzzle, so far."""

    def refuse(self, reason: str) -> None:
        self.effect, self.text = Effect.FAULT, reason

    @property
    def is_change(self) -> bool:
        return self.effect not in (Effect.FAULT, Effect.KEEP)


@dataclass(frozen=True)
class Preview:
    steps: list[Step]

    @property
    def faults(self) -> list[Step]:
        return [step for step in self.steps if step.effect == Effect.FAULT]

    @property
    def changes(self) -> list[Step]:
        return [step for step in self.steps if step.is_change]

    @property
    def unchanged(self) -> list[Step]:
        return [step for step in self.steps if step.effect == Effect.KEEP]

    @property
    def unopposed(self) -> set[int]:
        """The lines that start ticked."""
        return {step.proposal.line for step in self.changes if not step.conflicts}

    @property
    def waiting_rows(self) -> list[int]:
        """The ids, in order, of the puzzles that the solver has yet to search."""
        return sorted(step.row.pk for step in self.steps if step.row and step.row.is_waiting)

    @property
    def stamp(self) -> str:
        """Differs if the text, or what it would do, is no longer what the curator was shown."""
        shown = [(step.proposal, step.level, step.text, step.conflicts) for step in self.steps]
        return sha256(repr(shown).encode()).hexdigest()
