from enum import StrEnum

from game.rules.rows import Row


class Status(StrEnum):
    PLAYING = "playing"
    STUCK = "stuck"
    WON = "won"


class Level(StrEnum):
    CLASSIC = "classic"
    RELAXED = "relaxed"

    @property
    def label(self) -> str:
        return self.value.title()

    @property
    def goal(self) -> int:
        """The game is won, and ends, as soon as this many piles are left."""
        return 1 if self is Level.CLASSIC else 5

    def status(self, row: Row) -> Status:
        if len(row) <= self.goal:
            return Status.WON
        can_move = any(row.moves_from(place) for place in range(len(row)))
        return Status.PLAYING if can_move else Status.STUCK
