"""The one way in which a game changes: one transaction an action."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from game.deals.models import Deal
from game.play.commands import Command, Kind, follow
from game.play.errors import Illegal, Protected, Stale
from game.play.games import get_game, practise_deal
from game.play.models import Action, Game, Player, Result
from game.play.saving import CHANGING, save_action
from game.rules import Move, Status, format_line


@transaction.atomic
def act(player: Player | None, game_id: UUID, version: int, command: Command) -> Game:
    """Apply a command to the game that the client saw at `version`."""
    game = get_game(player, game_id, lock=True)
    if version != game.version:
        if version == game.version - 1 and command.made(game.log.get(version=game.version)):
            return game
        raise Stale(game)
    require_playable(game)
    best_before = game.unaided_piles
    # The clock is read under the lock, so that a log's times never run backwards.
    action = _advance(game, command, timezone.now())
    has_improved = game.unaided_piles < best_before and game.is_competing
    save_action(game, action, _result(game) if has_improved else None)
    return game


@transaction.atomic
def play_on(player: Player, deal: Deal, line: Sequence[Move]) -> Game:
    """An assisted practice game that starts after these moves."""
    game = practise_deal(player, deal, assisted=True)
    now = timezone.now()
    log = [_advance(game, Command(Kind.MOVE, *move), now) for move in line]
    require_playable(game)
    game.save(update_fields=CHANGING)
    Action.objects.bulk_create(log)
    return game


def require_playable(game: Game) -> None:
    if game.status == Status.WON:
        raise Illegal("This game is won.")
    if game.is_set_aside:
        raise Protected


def _advance(game: Game, command: Command, now: datetime) -> Action:
    """Change the game in memory, and return its unsaved log entry."""
    moves, cursor, row = follow(game, command)
    game.takebacks += max(game.cursor - cursor, 0)
    game.moves, game.line, game.cursor, game.row = moves, format_line(moves), cursor, row
    game.version += 1
    game.status = game.level.status(row)
    game.best_piles = min(game.best_piles, len(row))
    if not game.assisted:
        game.unaided_piles = game.best_piles
    game.first_move_at = game.first_move_at or now
    game.updated_at = now
    move = str(moves[-1]) if command.kind == Kind.MOVE else ""
    return Action(
        game=game, version=game.version, kind=command.kind, move=move, cursor=cursor, at=now
    )


def _result(game: Game) -> Result:
    assert game.daily
    assert game.first_move_at
    return Result(
        game=game,
        daily=game.daily,
        user_id=game.player.user_id,
        piles=game.unaided_piles,
        takebacks=game.takebacks,
        seconds=max(int((game.updated_at - game.first_move_at).total_seconds()), 0),
        version=game.version,
        updated_at=game.updated_at,
    )
