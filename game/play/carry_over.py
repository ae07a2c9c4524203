"""Signing up or in moves a guest's games to the account."""

from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from game.deals.days import last_closed_day
from game.play.assistance import freeze
from game.play.games import has_previewed, lock_player
from game.play.models import Game, Player, Result
from game.play.players import GUEST_KEY, forget_player


def carry_over_at_sign_in(request: HttpRequest, user: AbstractBaseUser, **_: Any) -> None:
    forget_player(request)
    if guest_id := request.session.pop(GUEST_KEY, None):
        carry_over(guest_id, user.pk)


@transaction.atomic
def carry_over(guest_id: int, user_id: int) -> None:
    guest = Player.objects.select_for_update().filter(pk=guest_id, user=None).first()
    if guest is None:
        return
    account, _ = Player.objects.get_or_create(user_id=user_id)
    lock_player(account)
    # Locking every game makes a move in flight land before the hand-over, or not at all.
    for game in guest.games.select_related("deal", "daily").select_for_update(of=["self"]):
        if game.ranked:
            _settle_rivalry(game, account)
    results = Result.objects.filter(game__player=guest)
    results.filter(daily__date__lte=last_closed_day()).update(late=True)
    results.update(user_id=user_id, updated_at=timezone.now())
    guest.games.update(player=account)
    account.preferences = guest.preferences | account.preferences
    account.save(update_fields=["preferences"])
    guest.delete()


def _settle_rivalry(guest_game: Game, account: Player) -> None:
    """Leave at most one of the guest's game and the account's ranked on their daily."""
    own = account.games.select_for_update().filter(daily=guest_game.daily, ranked=True).first()
    if own and own.version == 0 and not own.assisted:
        own.delete()
        own = None
    if own and guest_game.assisted:
        freeze(own)
    if own or has_previewed(account, guest_game.deal):
        Result.objects.filter(game=guest_game).delete()
        guest_game.ranked = False
        guest_game.save(update_fields=["ranked"])
