"""Finding and starting games."""

from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from common.lookups import Lookup
from common.refusals import Malformed, NotFound, Protected, Unavailable
from game.deals.models import Contest, Deal
from game.deals.pool import take_from_pool
from game.play.models import Entry, Exposure, Game, Player
from game.rules import RANK_NAMES, Level
from game.solver.bands import Difficulty

_RELATED = ("deal", "deal__contest", "deal__contest__daily", "entry")
_ASSISTED = Exists(Exposure.objects.filter(player=OuterRef("player"), deal=OuterRef("deal")))
_game = Lookup(Game, ["pk", "player"], _RELATED, {"assisted": _ASSISTED})
_locked_game = Lookup(Game, ["pk", "player"], _RELATED, {"assisted": _ASSISTED}, lock=True)
_entered_game = Lookup(Game, ["player", "deal", "kind"], _RELATED, {"assisted": _ASSISTED})


def games_of(player: Player | None) -> QuerySet[Game]:
    games: QuerySet[Game] = Game.objects.select_related(*_RELATED).annotate(assisted=_ASSISTED)  # type: ignore[no-redef]
    return games.filter(player=player) if player else games.none()


def get_game(player: Player | None, game_id: UUID, *, lock: bool = False) -> Game:
    """The only way to a game by its id. Someone else's looks like one that does not exist."""
    game = player and (_locked_game if lock else _game)(game_id, player.pk)
    if not player or not game:
        raise NotFound(_("There is no such game of yours."))
    game.player = player
    return game


def find_contest_game(player: Player | None, contest: Contest) -> Game | None:
    """The player's entry or else, once the contest has closed, their latest game on its cards."""
    if player is None:
        return None
    entered = _entered_game(player.pk, contest.deal_id, Game.Kind.CONTEST.value)
    if entered or not contest.is_closed:
        return entered
    games = games_of(player).filter(deal=contest.deal_id).exclude(kind=Game.Kind.TEST)
    return games.order_by("-updated_at").first()


@transaction.atomic
def open_contest(player: Player, contest: Contest, *, started_at: datetime | None = None) -> Game:
    """Resume the player's game in a contest, or start it: as practice, once that has closed.

    Give `started_at` where the cards were hidden until then.
    """
    if not contest.has_begun:
        raise NotFound(_("That has not begun yet."))
    lock_player(player)
    if game := find_contest_game(player, contest):
        return game
    if contest.is_closed:
        return practise_deal(player, contest.deal)
    return enter_contest(player, contest, started_at=started_at)


@transaction.atomic
def enter_contest(player: Player, contest: Contest, *, started_at: datetime | None = None) -> Game:
    game = Game.objects.create(
        player=player, deal=contest.deal, kind=Game.Kind.CONTEST, started_at=started_at
    )
    Entry.objects.create(contest=contest, player=player, user_id=player.user_id, game=game)
    return game


@transaction.atomic
def start_practice(player: Player, level: Level, difficulty: Difficulty) -> Game:
    deal = take_from_pool(level, difficulty) or _served_deal(player, level, difficulty)
    if deal is None:
        raise Unavailable(_("Practice deals are still being solved. Try again in a moment."))
    return practise_deal(player, deal)


def practise_deal(player: Player, deal: Deal, *, rival: Game | None = None) -> Game:
    """A new practice game on known cards, such as a friend's link or a day from the archive."""
    require_unprotected(deal)
    return Game.objects.create(player=player, deal=deal, kind=Game.Kind.PRACTICE, rival=rival)


def mark_sweeper(game: Game, rank: str) -> None:
    """A planning aid, which is no part of the game's line or log. No rank clears the mark."""
    if rank and rank not in RANK_NAMES:
        raise Malformed(_("A sweeper is a rank, such as A, 7 or T."))
    game.sweeper = rank
    Game.objects.filter(pk=game.pk).update(sweeper=rank)


def is_protected(deal: Deal) -> bool:
    """Protection follows the deal: only served practice deals and closed contests are free."""
    if deal.use == Deal.Use.PRACTICE:
        return False
    contest: Contest | None = getattr(deal, "contest", None)
    return contest is None or not contest.is_closed


def require_unprotected(deal: Deal) -> None:
    if is_protected(deal):
        raise protected()


def protected() -> Protected:
    return Protected(_("This deal is protected while people compete on it."))


def lock_player(player: Player) -> None:
    """Serialises what decides which game is a player's entry. Take it before a game's lock."""
    if not Player.objects.select_for_update(no_key=True).filter(pk=player.pk).values_list("pk"):
        raise NotFound(_("You have signed in or out elsewhere. Reload the page."))


def _served_deal(player: Player, level: Level, difficulty: Difficulty) -> Deal | None:
    """With the pool empty, a deal that others have had still keeps people playing."""
    served = Deal.objects.filter(use=Deal.Use.PRACTICE, level=level, difficulty=difficulty)
    played = Exists(Game.objects.filter(player=player, deal=OuterRef("pk")))
    return served.exclude(played).order_by("-pk").first() or served.order_by("?").first()
