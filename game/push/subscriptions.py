"""Starting, ending and handing over a browser's subscription."""

from typing import Any
from urllib.parse import urlsplit

from django.db import transaction
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _

from common import outbox
from common.refusals import Illegal
from game.play.games import lock_player
from game.play.models import Player
from game.play.players import ensure_player, find_player
from game.push import protocol
from game.push.models import Subscription

MAX_BROWSERS = 10
_SESSION_KEY = "push_subscription"


def subscribe(request: HttpRequest, endpoint: str, p256dh: str, auth: str) -> Subscription:
    """Store what the browser's push service gave it. It replaces this browser's earlier one."""
    is_known = outbox.is_allowed(endpoint, protocol.SERVICES)
    if not is_known or not protocol.are_usable_keys(p256dh, auth):
        raise Illegal(_("This site cannot send notifications to this browser."))
    player = ensure_player(request)
    details = {"p256dh": p256dh, "auth": auth, "language": translation.get_language()}
    with transaction.atomic():
        lock_player(player)
        subscription, _created = Subscription.objects.update_or_create(
            endpoint=endpoint, defaults={"player": player, **details}
        )
        others = player.subscriptions.exclude(pk=subscription.pk)
        others.filter(pk=request.session.get(_SESSION_KEY, 0)).delete()
        others.filter(pk__in=others.order_by("-pk")[MAX_BROWSERS - 1 :]).delete()
    request.session[_SESSION_KEY] = subscription.pk
    return subscription


def find_subscription(request: HttpRequest) -> Subscription | None:
    """This browser's. Asking costs no query in a browser that has none."""
    pk = request.session.get(_SESSION_KEY)
    player = find_player(request) if pk else None
    return player.subscriptions.filter(pk=pk).first() if pk and player else None


def unsubscribe(request: HttpRequest, **kwargs: Any) -> None:
    """Signing out does this too, because the browser's next user may be someone else."""
    if pk := request.session.pop(_SESSION_KEY, None):
        Subscription.objects.filter(pk=pk).delete()


def carry_over(guest: Player, account: Player, **kwargs: Any) -> None:
    guest.subscriptions.update(player=account)


def export_subscriptions(player: Player | None) -> list[dict[str, Any]]:
    """Without the full address and the keys, which are the browser's secrets."""
    fields = ("endpoint", "language", "created_at", "reminder_time", "zone", "reminded_on")
    rows = [dict(row) for row in player.subscriptions.values(*fields)] if player else []
    return [{"service": urlsplit(str(row.pop("endpoint"))).hostname, **row} for row in rows]
