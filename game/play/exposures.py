"""Who has seen more of a deal than its cards. Help follows the player, not one game."""

from django.db import transaction
from django.db.models import QuerySet

from game.deals.models import Deal
from game.play.models import Exposure, Game, Player


def record_exposure(game: Game, kind: Exposure.Kind) -> None:
    """Call it in the transaction that delivers the help.

    It needs no lock: a move that was made with the help is sent after this has been committed.
    """
    _expose(game.player, [game.deal], kind)
    game.assisted = True


def is_exposed(player: Player | None, deal: Deal) -> bool:
    return player is not None and player.exposures.filter(deal=deal).exists()


def seen_as_staff(user_id: int) -> QuerySet[Exposure]:
    return Exposure.objects.filter(player__user=user_id, kind=Exposure.Kind.STAFF)


def reveal_to_staff(user_id: int, *deals: Deal) -> Player:
    """Record that staff saw these deals early, or their lines, or others' moves on them."""
    player, _ = Player.objects.get_or_create(user_id=user_id)
    _expose(player, list(deals), Exposure.Kind.STAFF)
    return player


@transaction.atomic
def start_test_play(user_id: int, deal: Deal) -> Game:
    """A curator's unranked game on a deal that players cannot see yet."""
    player = reveal_to_staff(user_id, deal)
    return Game.objects.create(player=player, deal=deal, kind=Game.Kind.TEST)


def _expose(player: Player, deals: list[Deal], kind: Exposure.Kind) -> None:
    exposures = [Exposure(player=player, deal=deal, kind=kind) for deal in deals]
    Exposure.objects.bulk_create(exposures, ignore_conflicts=True)
