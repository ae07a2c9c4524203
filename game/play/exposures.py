"""Who has seen more of a deal than its cards. Help follows the player, not one game."""

from django.db import transaction
from django.db.models import F, Max, OuterRef, Q, QuerySet, Subquery

from common.lookups import Query
from game.deals.models import Deal
from game.play.models import Exposure, Game, Player
from game.play.signals import exposure_recorded

_exposure = Query(
    lambda player, deal: Exposure.objects.filter(player=player, deal=deal).values_list("pk")[:1]
)


@transaction.atomic(savepoint=False)
def record_exposure(game: Game, kind: Exposure.Kind) -> None:
    """Call it in the transaction that delivers the help.

    It needs no lock: a move that was made with the help is sent after this has been committed.
    """
    _expose(game.player, [game.deal], kind)
    game.assisted = True
    exposure_recorded.send(Game, game=game, kind=kind)


def is_exposed(player: Player | None, deal: Deal) -> bool:
    return player is not None and bool(_exposure(player.pk, deal.pk))


def count_help_against(player: Player, helped: Player) -> None:
    """The two are one person, so what `player` reached after the other's help was not unaided.

    A result in a contest stands.
    """
    first_help = helped.exposures.filter(deal=OuterRef("deal")).order_by("at").values("at")[:1]
    games = player.games.annotate(helped_at=Subquery(first_help))
    for game in games.filter(updated_at__gt=F("helped_at")).select_for_update():
        earned = game.entry.version if game.result else 0
        unaided = game.log.filter(Q(at__lte=game.helped_at) | Q(version__lte=earned))
        made = unaided.aggregate(most=Max("cursor"))["most"]
        piles = made and game.unaided_piles and max(game.deal.size - made, game.unaided_piles)
        Game.objects.filter(pk=game.pk).update(unaided_piles=piles or None)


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
