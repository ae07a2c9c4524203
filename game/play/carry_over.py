"""Signing up or in moves a guest's games to the account."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from common.visitors import GUEST_KEY
from game.deals.models import Contest
from game.play.exposures import count_help_against
from game.play.games import games_of, lock_player
from game.play.models import Entry, Exposure, Game, Player
from game.play.players import forget_player
from game.play.signals import guest_carried_over


def carry_over_at_sign_in(request: HttpRequest, user: AbstractBaseUser, **kwargs: Any) -> None:
    """It runs in the transaction that replaces the session, so a failure leaves the guest whole."""
    forget_player(request)
    if guest_id := request.session.pop(GUEST_KEY, None):
        for game in carry_over(guest_id, user.pk):
            if game.version:
                messages.warning(request, why_set_aside(game), fail_silently=True)


@transaction.atomic
def carry_over(guest_id: int, user_id: int) -> list[Game]:
    """Returns the guest's games that had to be set aside."""
    guest = Player.objects.select_for_update().filter(pk=guest_id, user=None).first()
    if guest is None:
        return []
    account = Player.objects.get_or_create(user_id=user_id)[0]
    lock_player(account)
    # Locking every game makes a move in flight land before the hand-over, or not at all.
    list(guest.games.select_for_update().values("pk"))
    entered = games_of(guest).filter(kind=Game.Kind.CONTEST)
    set_aside = [game for game in entered if _must_give_way(game, account)]
    Entry.objects.filter(game__in=set_aside).delete()
    Game.objects.filter(pk__in=[game.pk for game in set_aside]).update(kind=Game.Kind.SET_ASIDE)
    count_help_against(guest, account)
    count_help_against(account, guest)
    now = timezone.now()
    # A race or a challenge lists guests too, so only a daily's board can be joined too late.
    dailies = guest.entries.filter(contest__kind=Contest.Kind.DAILY)
    dailies.filter(contest__closes_at__lte=now).update(late=True)
    guest.entries.update(player=account, user_id=user_id, updated_at=now)
    guest.games.update(player=account)
    known = account.exposures.filter(deal=OuterRef("deal"), kind=OuterRef("kind"))
    guest.exposures.exclude(Exists(known)).update(player=account)
    account.preferences = guest.preferences | account.preferences
    account.save(update_fields=["preferences"])
    guest_carried_over.send(Player, guest=guest, account=account)
    guest.delete()
    return list(games_of(account).filter(pk__in=[game.pk for game in set_aside]))


def why_set_aside(game: Game) -> str:
    if game.player.exposures.filter(deal=game.deal, kind=Exposure.Kind.STAFF).exists():
        why = _(
            "You have seen this %(level)s deal as staff, so your guest game on it is not ranked."
        )
    else:
        why = _(
            "Your account had already played this %(level)s deal. Only one game counts, so your"
            " guest game on it is not ranked."
        )
    return " ".join([why % {"level": game.level.label}, _("It is kept in Saved games.")])


def _must_give_way(guest_game: Game, account: Player) -> bool:
    """A player has one entry in a contest. The account's gives way only if it never began."""
    if account.exposures.filter(deal=guest_game.deal, kind=Exposure.Kind.STAFF).exists():
        return True
    entered = account.games.filter(deal=guest_game.deal, kind=Game.Kind.CONTEST)
    own = entered.select_for_update().first()
    if own and own.started_at is None and not own.assisted:
        own.delete()
        return False
    return own is not None
