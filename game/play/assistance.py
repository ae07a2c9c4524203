"""Every way of seeing more than the cards, and the freeze that it costs."""

from uuid import UUID

from django.db import transaction

from game.deals.models import Deal
from game.play.errors import NeedsConfirmation
from game.play.games import get_game, lock_player, require_unprotected
from game.play.models import Game, Player, Preview
from game.rules import Status


def require_confirmation(game: Game, confirmed: bool) -> None:
    """A won game has no better result to lose."""
    if game.is_competing and game.status != Status.WON and not confirmed:
        raise NeedsConfirmation


def freeze(game: Game) -> None:
    """Call it with the game locked, in the transaction that delivers the help."""
    if not game.assisted:
        game.assisted = True
        game.save(update_fields=["assisted"])


@transaction.atomic
def reveal_solution(player: Player | None, game_id: UUID) -> Game:
    """Allow the solver's line to be shown for this game's deal."""
    game = get_game(player, game_id, lock=True)
    require_unprotected(game.deal)
    freeze(game)
    return game


@transaction.atomic
def reveal_to_staff(user_id: int, *deals: Deal) -> Player:
    """Record that staff saw these deals early, or their lines, or others' moves on them.

    A result that they have on one is frozen. A game that they start later gets none.
    """
    player, _ = Player.objects.get_or_create(user_id=user_id)
    lock_player(player)
    previews = [Preview(user_id=user_id, deal=deal) for deal in deals]
    Preview.objects.bulk_create(previews, ignore_conflicts=True)
    player.games.filter(deal__in=deals).update(assisted=True)
    return player


@transaction.atomic
def start_test_play(user_id: int, deal: Deal) -> Game:
    """A curator's unranked game on a deal that players cannot see yet."""
    return Game.objects.create(player=reveal_to_staff(user_id, deal), deal=deal, assisted=True)
