"""Finding and starting games."""

from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from game.deals.models import Daily, Deal
from game.deals.pool import take_from_pool
from game.lookups import Lookup
from game.play.errors import NotFound, Protected, Unavailable
from game.play.models import Game, Player, Preview
from game.rules import Level
from game.solver.bands import Difficulty

_RELATED = ("deal", "daily", "result")
_game = Lookup(Game, ["pk", "player"], _RELATED)
_locked_game = Lookup(Game, ["pk", "player"], _RELATED, lock=True)
_ranked_game = Lookup(Game, ["player", "daily", "ranked"], _RELATED)


def games_of(player: Player | None) -> QuerySet[Game]:
    games = Game.objects.select_related(*_RELATED)
    return games.filter(player=player) if player else games.none()


def get_game(player: Player | None, game_id: UUID, *, lock: bool = False) -> Game:
    """The only way to a game by its id. Someone else's looks like one that does not exist."""
    game = player and (_locked_game if lock else _game)(game_id, player.pk)
    if not player or not game:
        raise NotFound("There is no such game of yours.")
    game.player = player
    return game


def find_daily_game(player: Player | None, daily: Daily) -> Game | None:
    """The ranked game or else, once the daily has closed, the latest practice on it."""
    if daily.is_closed:
        return games_of(player).filter(daily=daily).order_by("-ranked", "-updated_at").first()
    return _ranked_game(player.pk, daily.pk, True) if player else None


@transaction.atomic
def open_daily(player: Player, daily: Daily) -> Game:
    """Resume the player's game on a daily, or start it: ranked while the daily is open."""
    if not daily.has_begun:
        raise NotFound("There is no such daily.")
    lock_player(player)
    return find_daily_game(player, daily) or Game.objects.create(
        player=player,
        deal=daily.deal,
        daily=daily,
        ranked=daily.is_open,
        assisted=has_previewed(player, daily.deal),
    )


@transaction.atomic
def start_practice(player: Player, level: Level, difficulty: Difficulty) -> Game:
    deal = take_from_pool(level, difficulty) or _served_deal(player, level, difficulty)
    if deal is None:
        raise Unavailable("Practice deals are still being solved. Try again in a moment.")
    return Game.objects.create(player=player, deal=deal)


def practise_deal(
    player: Player, deal: Deal, *, assisted: bool = False, rival: Game | None = None
) -> Game:
    """A new practice game on known cards: a friend's link, or a day from the archive."""
    require_unprotected(deal)
    daily = Daily.objects.filter(deal=deal).first()
    # Help with these cards is not forgotten by dealing them afresh.
    assisted = assisted or player.games.filter(deal=deal, assisted=True).exists()
    return Game.objects.create(
        player=player, deal=deal, daily=daily, assisted=assisted, rival=rival
    )


def is_protected(deal: Deal) -> bool:
    """Protection follows the deal: only served practice deals and closed dailies are free."""
    if deal.use == Deal.Use.PRACTICE:
        return False
    daily = Daily.objects.filter(deal=deal).first()
    return daily is None or not daily.is_closed


def require_unprotected(deal: Deal) -> None:
    if is_protected(deal):
        raise Protected


def has_previewed(player: Player, deal: Deal) -> bool:
    if player.user_id is None:
        return False
    return Preview.objects.filter(user=player.user_id, deal=deal).exists()


def lock_player(player: Player) -> None:
    """Serialises what decides which game is a player's ranked one. Take it before a game's lock."""
    if not Player.objects.select_for_update(no_key=True).filter(pk=player.pk).values("pk"):
        raise NotFound("You have signed in or out elsewhere. Reload the page.")


def _served_deal(player: Player, level: Level, difficulty: Difficulty) -> Deal | None:
    """With the pool empty, a deal that others have had still keeps people playing."""
    served = Deal.objects.filter(use=Deal.Use.PRACTICE, level=level, difficulty=difficulty)
    played = Exists(Game.objects.filter(player=player, deal=OuterRef("pk")))
    return served.exclude(played).order_by("-pk").first() or served.order_by("?").first()
