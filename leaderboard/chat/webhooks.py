"""Connecting a group's webhook, and the outbox's chat channel."""

import json
from contextlib import AbstractContextManager, suppress
from dataclasses import asdict
from datetime import timedelta
from typing import Any

from cryptography.fernet import InvalidToken
from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.factors.encryption import cipher
from accounts.groups import Visitor, lock_own_group, owner_of
from accounts.models import Group
from common import outbox
from common.refusals import Illegal, Malformed
from game.deals.days import last_closed_day
from game.play.languages import chosen_language
from game.play.models import Player
from game.push.messages import Notification, push_to_player
from leaderboard.chat.formats import FORMATS, Post, payload_for, service_of
from leaderboard.chat.models import Service, Webhook
from leaderboard.chat.posts import trial_post

LONGEST_ADDRESS = 1000
TEST_LIFETIME = timedelta(minutes=10)
NOTICE_LIFETIME = timedelta(days=1)


def find_webhook(group: Group | int) -> Webhook | None:
    """Without its address, which is stored encrypted."""
    return Webhook.objects.filter(group=group).defer("address").first()


def working_webhook(group: Group | int) -> Webhook | None:
    webhook = find_webhook(group)
    return webhook if webhook and not webhook.is_off else None


@transaction.atomic
def connect_webhook(owner: Visitor, code: str, address: str) -> None:
    """Replace the group's webhook, and send a test."""
    group = lock_own_group(owner, code)
    if len(address) > LONGEST_ADDRESS or not (service := service_of(address)):
        raise Malformed(
            _(
                "That is not the address of a Slack, Discord, Teams or Google Chat webhook. "
                "In Teams, make one with the Workflows app."
            )
        )
    Webhook.objects.filter(group=group).delete()
    webhook = Webhook.objects.create(
        group=group,
        service=service,
        address=cipher().encrypt(address.encode()).decode(),
        language=_active_language(),
        posted_to=last_closed_day(),
    )
    _queue_test(webhook)


@transaction.atomic
def send_test(owner: Visitor, code: str) -> None:
    """It also switches a webhook back on."""
    if (webhook := find_webhook(lock_own_group(owner, code))) is None:
        raise Illegal(_("This group has no chat to post to."))
    webhook.state, webhook.language = Webhook.State.TESTING, _active_language()
    webhook.save(update_fields=["state", "language"])
    _queue_test(webhook)


@transaction.atomic
def remove_webhook(owner: Visitor, code: str) -> None:
    Webhook.objects.filter(group=lock_own_group(owner, code)).delete()


def in_owners_language(webhook: Webhook) -> AbstractContextManager[None]:
    return translation.override(chosen_language(_owner(webhook)) or webhook.language)


def queue_post(webhook: Webhook, post: Post | None, lifetime: timedelta) -> None:
    if post:
        outbox.enqueue("chat", {"webhook": webhook.pk, "post": asdict(post)}, lifetime=lifetime)


def deliver(payload: dict[str, Any]) -> None:
    """The outbox's chat channel."""
    row = Webhook.objects.filter(pk=payload["webhook"]).exclude(state=Webhook.State.OFF)
    if (webhook := row.first()) is None:
        return
    service = Service(webhook.service)
    body = json.dumps(payload_for(service, Post(**payload["post"])), ensure_ascii=False).encode()
    headers = {"Content-Type": "application/json; charset=utf-8"}
    try:
        outbox.post(_address_of(webhook), body, headers, FORMATS[service].hosts)
    except outbox.Undeliverable:
        # The services refuse a revoked address with anything from 400 to 410.
        if row.update(state=Webhook.State.OFF):
            _tell_owner(webhook)
        raise
    row.update(state=Webhook.State.WORKING)


def rekey_webhooks() -> None:
    """Move each address to `SECRET_KEY`. An unreadable one is switched off at its next post."""
    for pk, address in Webhook.objects.values_list("pk", "address"):
        with suppress(InvalidToken):
            Webhook.objects.filter(pk=pk).update(address=cipher().rotate(address).decode())


def _address_of(webhook: Webhook) -> str:
    try:
        return cipher().decrypt(webhook.address).decode()
    except InvalidToken:
        raise outbox.Undeliverable("No key can read the webhook's address.") from None


def _active_language() -> str:
    return translation.get_language() or settings.LANGUAGE_CODE


def _queue_test(webhook: Webhook) -> None:
    with in_owners_language(webhook):
        queue_post(webhook, trial_post(webhook.group), TEST_LIFETIME)


def _tell_owner(webhook: Webhook) -> None:
    """By push, if they allow it. The group's page says so too."""

    def notice() -> Notification:
        said = _("%(service)s refused a post, so posting is switched off.")
        said %= {"service": webhook.get_service_display()}
        path = reverse("group-settings", args=[webhook.group.code])
        return Notification(webhook.group.name, said, path)

    if owner := _owner(webhook):
        push_to_player(owner, notice, NOTICE_LIFETIME)


def _owner(webhook: Webhook) -> Player | None:
    return Player.objects.filter(user=owner_of(webhook.group) or webhook.group.owner_id).first()
