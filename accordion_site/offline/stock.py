"""The practice deals and unrated puzzles that a browser stores. Looking at them stores nothing."""

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from common.refusals import NotFound
from game.deals.models import Deal
from game.deals.pool import serve
from game.play.games import games_of, lock_player, practise_deal
from game.play.models import Game, Player
from game.puzzles.attempts import start_attempt
from game.puzzles.models import Attempt, Puzzle
from game.puzzles.stock import replace_unrated_row, unrated_rows
from game.rules import Level

PRACTICE_DEALS = {Level.RELAXED: 3, Level.CLASSIC: 2}
_PRACTICE_USES = (Deal.Use.PRACTICE, Deal.Use.POOL)


def practice_deals(player: Player | None) -> list[Deal]:
    """Deals that others have had. Those of the pool make up the number, and stay in it."""
    played = Game.objects.filter(player=player and player.pk, deal=OuterRef("pk"))
    unplayed = Deal.objects.exclude(Exists(played)).order_by("-pk")
    deals: list[Deal] = []
    for level, count in PRACTICE_DEALS.items():
        wanted = len(deals) + count
        for use in _PRACTICE_USES:
            deals += unplayed.filter(level=level, use=use)[: wanted - len(deals)]
    return deals


def puzzle_deals(player: Player | None) -> list[Deal]:
    return [puzzle.deal for puzzle in unrated_rows(unplayed_by=player)]


def require_stockable(deal: Deal | None) -> Deal:
    public = Puzzle.objects.filter(state=Puzzle.State.PUBLIC)
    if deal and (deal.use in _PRACTICE_USES or public.filter(deal=deal).exists()):
        return deal
    raise NotFound(_("There is no such game of yours."))


def find_game(player: Player | None, deal: Deal) -> Game | None:
    games = games_of(player).filter(deal=deal).exclude(kind=Game.Kind.TEST)
    return games.order_by("-updated_at").first()


@transaction.atomic
def open_game(player: Player, deal: Deal) -> Game:
    """A repeat of the first request finds the game that it made."""
    lock_player(player)
    if game := find_game(player, deal):
        return game
    if deal.use in _PRACTICE_USES:
        serve(deal)
        return practise_deal(player, deal)
    game = start_attempt(player, deal, Attempt.Purpose.UNRATED)
    replace_unrated_row(player, deal.puzzle)
    return game
