"""Signing up or in moves a guest's games to the account."""

from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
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
        warn = partial(messages.warning, request, fail_silently=True)
        for game in carry_over(guest_id, user.pk, warn):
            if game.version:
                warn(why_set_aside(game))


@transaction.atomic
def carry_over(
    guest_id: int, user_id: int, warn: Callable[[str], None] = lambda text: None
) -> list[Game]:
    """Returns the guest's games that had to be set aside."""
    guest = Player.objects.select_for_update().filter(pk=guest_id, user=None).first()
    if guest is None:
        return []
    account = Player.objects.get_or_create(user_id=user_id)[0]
    lock_player(account)
    # Locking every game makes a move in flight land before the hand-over, or not at all.
    list(guest.games.select_for_update().values("pk"))
    set_aside = _settle_double_entries(guest, account)
    Entry.objects.filter(game__in=set_aside).delete()
    Game.objects.filter(pk__in=set_aside).update(kind=Game.Kind.SET_ASIDE)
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
    guest_carried_over.send(Player, guest=guest, account=account, warn=warn)
    guest.delete()
    return list(games_of(account).filter(pk__in=set_aside))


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


def _settle_double_entries(guest: Player, account: Player) -> list[UUID]:
    """Returns the guest's games that must give way, because a player has one entry in a contest.

    The account's entry is deleted instead if it never began and had no help. A guest's game on
    cards that the account saw as staff always gives way.
    """
    brought = guest.games.filter(kind=Game.Kind.CONTEST)
    own = account.games.filter(kind=Game.Kind.CONTEST, deal__in=brought.values("deal"))
    list(own.select_for_update().values("pk"))
    own.filter(started_at=None).exclude(deal__in=account.exposures.values("deal")).delete()
    seen_as_staff = account.exposures.filter(kind=Exposure.Kind.STAFF)
    gives_way = Q(deal__in=own.values("deal")) | Q(deal__in=seen_as_staff.values("deal"))
    return list(brought.filter(gives_way).values_list("pk", flat=True))
