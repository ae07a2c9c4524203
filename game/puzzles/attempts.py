"""Starting a try at a puzzle, and ending it exactly once.

Locks are taken in this order: player, game, attempt, rating, band, puzzle.
"""

from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from common.refusals import NotFound
from game.deals.models import Deal
from game.play.games import get_game, lock_player
from game.play.models import Game, Player
from game.puzzles.models import Attempt, Puzzle
from game.puzzles.stock import make_public, shift_band, take_rated_row
from game.ratings.models import Pool, RatingChange
from game.ratings.ratings import change_rating, lock_rating, rating_of
from game.ratings.scale import Strength, strengths_after
from game.rules import Status

# How unsure a row's rating is, and the share of what a result says of it that its band learns.
ROW_SPREAD = 120.0
BAND_LEARNS = 0.05


def attempts_of(player: Player | None) -> QuerySet[Attempt]:
    attempts = Attempt.objects.select_related("game__deal__puzzle", "change").order_by("-pk")
    return attempts.filter(player=player) if player else attempts.none()


def open_rated_attempt(player: Player | None) -> Attempt | None:
    return attempts_of(player).filter(purpose=Attempt.Purpose.RATED, outcome="").first()


def get_attempt(player: Player | None, game_id: UUID) -> Attempt:
    if attempt := attempts_of(player).filter(game=game_id).first():
        return attempt
    raise NotFound(_("There is no such puzzle of yours."))


def get_public_puzzle(code: str) -> Puzzle:
    public = Puzzle.objects.filter(state=Puzzle.State.PUBLIC).select_related("deal")
    if puzzle := public.filter(deal__code=code).first():
        return puzzle
    raise NotFound(_("There is no such puzzle. Check that you have the whole link."))


@transaction.atomic
def start_rated_puzzle(player: Player) -> Game:
    """The game of the player's unfinished rated try, or else of a new one."""
    lock_player(player)
    if attempt := open_rated_attempt(player):
        return attempt.game
    puzzle = take_rated_row(lock_rating(player.pk, Pool.PUZZLES))
    return start_attempt(player, puzzle.deal, Attempt.Purpose.RATED)


@transaction.atomic
def start_attempt(player: Player, deal: Deal, purpose: Attempt.Purpose) -> Game:
    """An open try at these cards is resumed."""
    lock_player(player)
    if attempt := attempts_of(player).filter(game__deal=deal, outcome="").first():
        return attempt.game
    game = Game.objects.create(player=player, deal=deal, kind=Game.Kind.PUZZLE)
    Attempt.objects.create(game=game, player=player, purpose=purpose)
    return game


@transaction.atomic
def give_up(player: Player | None, game_id: UUID) -> Attempt:
    """Once the try has ended, it changes nothing."""
    _end(get_game(player, game_id, lock=True), Attempt.Outcome.GAVE_UP, timezone.now())
    return get_attempt(player, game_id)


def judge_commands(game: Game, **kwargs: Any) -> None:
    if game.takebacks:
        _end(game, Attempt.Outcome.TOOK_BACK, game.updated_at)
    elif game.status == Status.WON:
        _end(game, Attempt.Outcome.SOLVED, game.updated_at)
    elif game.status == Status.STUCK:
        _end(game, Attempt.Outcome.STUCK, game.updated_at)


def judge_help(game: Game, **kwargs: Any) -> None:
    """Help follows the cards, so it ends their open try whichever game asked for it."""
    if game.kind == Game.Kind.PUZZLE:
        for attempt in attempts_of(game.player).filter(game__deal=game.deal_id, outcome=""):
            _end(attempt.game, Attempt.Outcome.HELPED, timezone.now())


def _end(game: Game, outcome: Attempt.Outcome, at: datetime) -> None:
    if game.kind != Game.Kind.PUZZLE:
        return
    if attempt := Attempt.objects.select_for_update().filter(game=game, outcome="").first():
        attempt.outcome = outcome
        if attempt.is_rated:
            attempt.change = _rate(attempt, game.deal, at)
        make_public(game.deal_id)
        attempt.save(update_fields=["outcome", "change"])


def _rate(attempt: Attempt, deal: Deal, at: datetime) -> RatingChange:
    rating = lock_rating(attempt.player_id, Pool.PUZZLES)
    puzzle = Puzzle.objects.get(deal=deal)
    ranks = [1, 2] if attempt.is_solved else [2, 1]
    own, rows = strengths_after([rating.strength, Strength(puzzle.rating, ROW_SPREAD)], ranks)
    # Anyone can be a thousand guests.
    if attempt.player.user_id:
        shift_band(puzzle.band, BAND_LEARNS * (rows.mean - puzzle.rating))
    return change_rating(rating, own, deal, at)


def carry_over_attempts(
    guest: Player, account: Player, warn: Callable[[str], None], **kwargs: Any
) -> None:
    """An account with rated tries of its own gains nothing from the guest's open one.

    Otherwise anyone could play signed out, and sign in only before a winning move.
    """
    if account.attempts.filter(purpose=Attempt.Purpose.RATED).exists():
        brought = guest.attempts.filter(purpose=Attempt.Purpose.RATED, outcome="")
        brought.update(purpose=Attempt.Purpose.UNRATED)
    guest.attempts.update(player=account)
    brought_rating, kept = (rating_of(each, Pool.PUZZLES) for each in (guest, account))
    if brought_rating.played and kept.played:
        warning = _(
            "Your account keeps its puzzle rating of %(kept)s. The %(brought)s that you reached as"
            " a guest is not kept."
        )
        warn(warning % {"kept": kept.points, "brought": brought_rating.points})


def export_attempts(player: Player | None) -> Iterator[dict[str, Any]]:
    fields = ("game", "purpose", "outcome", "started_at")
    yield from attempts_of(player).order_by("pk").values(*fields).iterator()
