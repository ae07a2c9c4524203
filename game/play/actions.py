"""The one way in which a game changes, and the log that it leaves."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from common.lookups import require_transaction
from common.refusals import Refusal
from game.play.games import get_game
from game.play.kinds import kind_of
from game.play.models import Action, Game, Player
from game.play.saving import save_play
from game.play.signals import commands_recorded
from game.rules import Command, Move, Verb, parse_move

# On a slow line, so many commands may be made before the first has started the clock. After more,
# it is set back to a moment before them all. static/js/table/batch.js has the same number.
UNTIMED_COMMANDS = 3


class Stale(Refusal):
    status, code = 409, "stale"

    def __init__(self, game: Game) -> None:
        super().__init__(
            _("The game has moved on, perhaps in another tab. This is where it stands.")
        )
        self.game = game


def play_command(player: Player | None, game_id: UUID, version: int, command: Command) -> Game:
    return play_commands(player, game_id, version, [command])


@transaction.atomic
def play_commands(
    player: Player | None,
    game_id: UUID,
    version: int,
    commands: Sequence[Command],
    *,
    shown_at: datetime | None = None,
) -> Game:
    """Apply all of the commands, or none, to the game that the client saw at `version`.

    Those that an earlier request brought are skipped. `shown_at` is when the server showed the
    cards, for commands that were made before it had started the game's clock.
    """
    game = get_game(player, game_id, lock=True)
    arrived = _count_arrived(game, version, commands)
    if arrived:
        # A read that waited for the lock has the new game, but the entry as it was before.
        game = get_game(player, game_id)
    if arrived == len(commands):
        return game
    # The clock is read under the lock, so that a log's times never run backwards.
    now = timezone.now()
    require_playable(game, version + arrived, now)
    if shown_at:
        game.started_at = min(shown_at, game.started_at or now)
    elif not game.started_at and len(commands) > UNTIMED_COMMANDS and game.is_competing_at(now):
        # Nobody can have begun before the contest did.
        game.started_at = game.entry.contest.opens_at
    record_commands(game, [(command, now) for command in commands[arrived:]])
    return game


def _count_arrived(game: Game, version: int, commands: Sequence[Command]) -> int:
    """How many of the first commands make up the whole log since `version`."""
    count = game.version - version
    if not 0 < count <= len(commands):
        return 0
    log = game.log.filter(version__gt=version)
    return count if all(map(Action.records, log, commands)) else 0


def require_playable(game: Game, version: int, at: datetime | None = None) -> None:
    if version != game.version:
        raise Stale(game)
    game.state.require_unfinished()
    if refusal := why_locked(game, at or timezone.now()):
        raise refusal


def why_locked(game: Game, at: datetime) -> Refusal | None:
    return kind_of(game).why_locked(game, at)


def record_commands(game: Game, commands: Iterable[tuple[Command, datetime]]) -> None:
    """Play each command at its time, then store the game, its log and its result.

    Nothing else writes those. Call it in a transaction, with a game that is locked or new.
    """
    require_transaction()
    log = [_advance(game, command, at) for command, at in commands]
    save_play(game, log)
    commands_recorded.send(Game, game=game, actions=log)


def _advance(game: Game, command: Command, at: datetime) -> Action:
    """Change the game in memory, and return its unsaved action."""
    game.set_state(game.state.after(command))
    game.version += 1
    game.started_at, game.updated_at = game.started_at or at, at
    piles = len(game.row)
    if game.best_piles is None or piles < game.best_piles:
        game.best_piles = piles
        if not game.assisted:
            game.unaided_piles = piles
        if game.is_competing_at(at):
            entry = game.entry
            entry.piles, entry.takebacks, entry.version = piles, game.takebacks, game.version
            entry.seconds = max(int((at - game.started_at).total_seconds()), 0)
            entry.updated_at = at
    move = str(game.moves_made[-1]) if command.verb == Verb.MOVE else ""
    return Action(
        game=game, version=game.version, kind=command.verb, move=move, cursor=game.cursor, at=at
    )


def line_at(game: Game, version: int) -> tuple[Move, ...]:
    """The moves that stood at a version. An entry's gives the line that earned its result."""
    return line_of(game.log.filter(version__lte=version))


def line_of(log: Iterable[Action]) -> tuple[Move, ...]:
    """The moves that stand after these actions."""
    line: list[str] = []
    cursor = 0
    for action in log:
        cursor = action.cursor
        if action.move:
            line[cursor - 1 :] = [action.move]
    return tuple(map(parse_move, line[:cursor]))
