"""Pushing a message to a player, through the outbox."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import Any

from django.utils import timezone, translation

from common import outbox
from game.play.languages import chosen_language
from game.play.models import Player
from game.push import protocol
from game.push.models import Subscription


@dataclass(frozen=True)
class Notification:
    title: str
    body: str
    path: str
    """The page of this site that a tap opens. A later notification for it replaces this one."""


def push_to_player(
    player: Player, compose: Callable[[], Notification], lifetime: timedelta
) -> None:
    """Queue a message for each of the player's browsers, if they have allowed any.

    `compose` is called in the reader's language. After `lifetime` the message is no longer shown.
    """
    for subscription in player.subscriptions.all():
        push_to_browser(subscription, compose, lifetime)


def push_to_browser(
    subscription: Subscription, compose: Callable[[], Notification], lifetime: timedelta
) -> None:
    player = subscription.player
    language = chosen_language(player) or subscription.language
    with translation.override(language):
        content = {name: str(text) for name, text in asdict(compose()).items()}
    payload = {
        "subscription": subscription.pk,
        "content": content | {"lang": language},
        "until": (timezone.now() + lifetime).timestamp(),
    }
    outbox.enqueue("push", payload, lifetime=lifetime, account_id=player.user_id)


def deliver(payload: dict[str, Any]) -> None:
    """The outbox's push channel."""
    subscription = Subscription.objects.filter(pk=payload["subscription"]).first()
    if subscription is None:
        return
    seconds_left = max(0, round(payload["until"] - timezone.now().timestamp()))
    content = json.dumps(payload["content"], ensure_ascii=False).encode()
    try:
        protocol.send(subscription, content, seconds_left)
    except outbox.AddressGone:
        subscription.delete()
