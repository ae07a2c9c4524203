"""A game as the rules see it: its line, where it stands on that line, and its score."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from common.refusals import Illegal
from common.wording import gettext as _
from game.rules.commands import Command, Verb
from game.rules.levels import Level, Status
from game.rules.rows import Move, Row


class Result(NamedTuple):
    """A game's best position, and what it had taken to get there. Lower is better."""

    piles: int
    takebacks: int
    seconds: int


@dataclass(frozen=True)
class GameState:
    level: Level
    start: Row
    moves: tuple[Move, ...]
    """The moves made, then those that redo makes."""
    cursor: int
    """How many of them are made."""
    row: Row
    takebacks: int

    @classmethod
    def at(
        cls,
        level: Level,
        start: Row,
        moves: tuple[Move, ...] = (),
        cursor: int | None = None,
        takebacks: int = 0,
    ) -> "GameState":
        """The state with `cursor` of the moves made, or with all of them."""
        cursor = len(moves) if cursor is None else cursor
        return cls(level, start, moves, cursor, start.replay(moves[:cursor]), takebacks)

    @property
    def moves_made(self) -> tuple[Move, ...]:
        return self.moves[: self.cursor]

    @cached_property
    def status(self) -> Status:
        return self.level.status(self.row)

    @property
    def can_undo(self) -> bool:
        return self.cursor > 0 and self.status != Status.WON

    @property
    def can_redo(self) -> bool:
        return self.cursor < len(self.moves)

    def require_unfinished(self) -> None:
        if self.status == Status.WON:
            raise Illegal(_("This game is won."))

    def after(self, command: Command) -> "GameState":
        """The state after a command. Each move stepped back is a takeback; redo refunds none."""
        self.require_unfinished()
        if command.source and command.target:
            move = Move(command.source, command.target)
            moves = (*self.moves_made, move)
            return replace(self, moves=moves, cursor=len(moves), row=self.row.play(move))
        cursor = self._destination(command)
        takebacks = self.takebacks + max(self.cursor - cursor, 0)
        return GameState.at(self.level, self.start, self.moves, cursor, takebacks)

    def _destination(self, command: Command) -> int:
        cursor, refusal = {
            Verb.UNDO: (self.cursor - 1, _("There is no move to undo.")),
            Verb.REDO: (self.cursor + 1, _("There is no move to redo.")),
            Verb.RESTART: (0, _("The game is already at its start.")),
            Verb.JUMP: (command.cursor, _("There is no other position with that number.")),
        }[command.verb]
        if cursor is None or cursor == self.cursor or not 0 <= cursor <= len(self.moves):
            raise Illegal(refusal)
        return cursor
