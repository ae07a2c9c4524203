"""What a player can ask of a game, and where it leads. Nothing here is stored."""

from dataclasses import dataclass

from game.play.errors import BadRequest, Illegal
from game.play.models import Action, Game
from game.rules import Card, IllegalMove, Malformed, Move, Row, parse_card, parse_move

Kind = Action.Kind


@dataclass(frozen=True)
class Command:
    kind: Kind
    source: Card | None = None
    target: Card | None = None
    """A move with no target is a double-tap: the server picks the target."""
    best_jump: bool = False
    cursor: int | None = None

    @classmethod
    def move(cls, text: str) -> "Command":
        try:
            return cls(Kind.MOVE, *parse_move(text))
        except Malformed as error:
            raise BadRequest(str(error)) from None

    @classmethod
    def double_tap(cls, card: str, *, best_jump: bool) -> "Command":
        try:
            return cls(Kind.MOVE, parse_card(card), best_jump=best_jump)
        except Malformed as error:
            raise BadRequest(str(error)) from None

    @classmethod
    def jump(cls, cursor: int) -> "Command":
        """To the position after this many moves of the line, back or forward."""
        return cls(Kind.JUMP, cursor=cursor)

    def made(self, action: Action) -> bool:
        """Whether this command is a repeat of the one that the log entry records."""
        if action.kind != self.kind:
            return False
        if self.kind == Kind.MOVE:
            move = parse_move(action.move)
            return move.source == self.source and self.target in (None, move.target)
        return self.cursor in (None, action.cursor)


UNDO, REDO, RESTART = Command(Kind.UNDO), Command(Kind.REDO), Command(Kind.RESTART)


def double_tap_move(row: Row, place: int, *, best_jump: bool) -> Move | None:
    """The slide, else the leap; or the jump that leaves more matches, the leap on a tie."""
    moves = row.moves_from(place)
    if best_jump and len(moves) > 1:
        return max(reversed(moves), key=lambda move: len(row.play(move).legal_moves()))
    return moves[0] if moves else None


def follow(game: Game, command: Command) -> tuple[tuple[Move, ...], int, Row]:
    """The line, the cursor and the row that the command leads to."""
    if command.source is None:
        cursor = _destination(game, command)
        return game.moves, cursor, game.deal.row.replay(game.moves[:cursor])
    try:
        move = _chosen_move(game.row, command.source, command)
        return (*game.moves_made, move), game.cursor + 1, game.row.play(move)
    except IllegalMove as error:
        raise Illegal(str(error)) from None


def _chosen_move(row: Row, source: Card, command: Command) -> Move:
    if command.target:
        return Move(source, command.target)
    if move := double_tap_move(row, row.place(source), best_jump=command.best_jump):
        return move
    raise IllegalMove(f"The {source.name} matches no pile one or three places to its left.")


def _destination(game: Game, command: Command) -> int:
    cursor, refusal = {
        Kind.UNDO: (game.cursor - 1, "There is no move to undo."),
        Kind.REDO: (game.cursor + 1, "There is no move to redo."),
        Kind.RESTART: (0, "The game is already at its start."),
        Kind.JUMP: (command.cursor, "There is no other position with that number."),
    }[command.kind]
    if cursor is None or cursor == game.cursor or not 0 <= cursor <= len(game.moves):
        raise Illegal(refusal)
    return cursor
