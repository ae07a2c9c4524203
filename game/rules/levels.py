from enum import StrEnum

from common.wording import gettext as _
from game.rules.cards import DECK
from game.rules.rows import Row

ENDGAME = 12
"""Whoever gets down to this many piles has played the deal, though they may take moves back."""


class Status(StrEnum):
    PLAYING = "playing"
    STUCK = "stuck"
    WON = "won"


class Level(StrEnum):
    CLASSIC = "classic"
    RELAXED = "relaxed"
    SPRINT = "sprint"
    PUZZLE = "puzzle"

    @property
    def label(self) -> str:
        match self:
            case Level.CLASSIC:
                return _("Classic")
            case Level.RELAXED:
                return _("Relaxed")
            case Level.SPRINT:
                return _("Sprint")
            case Level.PUZZLE:
                return _("Puzzle")

    @property
    def size(self) -> int:
        """How many cards are dealt. A puzzle may have fewer."""
        return {Level.SPRINT: 12, Level.PUZZLE: 18}.get(self, len(DECK))

    @property
    def goal(self) -> int:
        """The game is won, and ends, as soon as this many piles are left."""
        return 5 if self is Level.RELAXED else 1

    def status(self, row: Row) -> Status:
        if len(row) <= self.goal:
            return Status.WON
        can_move = any(row.moves_from(place) for place in range(len(row)))
        return Status.PLAYING if can_move else Status.STUCK


DAILY_LEVELS = (Level.CLASSIC, Level.RELAXED)
"""The levels of dailies, and so of their boards and of practice."""
