"""What a player can ask of a game."""

from dataclasses import dataclass
from enum import StrEnum

from game.rules.cards import Card
from game.rules.notation import parse_move
from game.rules.rows import Move, Row


class Verb(StrEnum):
    MOVE = "move"
    UNDO = "undo"
    REDO = "redo"
    RESTART = "restart"
    JUMP = "jump"


@dataclass(frozen=True)
class Command:
    verb: Verb
    source: Card | None = None
    target: Card | None = None
    cursor: int | None = None

    @classmethod
    def move(cls, move: Move | str) -> "Command":
        return cls(Verb.MOVE, *(parse_move(move) if isinstance(move, str) else move))

    @classmethod
    def jump(cls, cursor: int) -> "Command":
        """To the position after this many moves of the line, back or forward."""
        return cls(Verb.JUMP, cursor=cursor)


UNDO, REDO, RESTART = Command(Verb.UNDO), Command(Verb.REDO), Command(Verb.RESTART)


def double_tap_move(row: Row, place: int, *, best_jump: bool) -> Move | None:
    """The slide, else the leap; or the jump that leaves more matches, the leap on a tie."""
    moves = row.moves_from(place)
    if best_jump and len(moves) > 1:
        return max(reversed(moves), key=lambda move: len(row.play(move).legal_moves()))
    return moves[0] if moves else None
