"""Queueing messages, and sending them with one policy for retries."""

import logging
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from common.models import OutboxMessage
from common.outbox.failures import TryLater, Undeliverable
from common.waking import run_in_slices, wake

logger = logging.getLogger(__name__)

# The waits after the first failures. The last one repeats until the message expires.
RETRY_MINUTES = (1, 2, 4, 8, 15)
_TASK = "common.tasks.send_outbox"
_SENDER_LOCK = 0x6F7574626F78


def enqueue(
    channel: str, payload: dict[str, Any], *, lifetime: timedelta, account_id: int | None = None
) -> None:
    """Store a message in the caller's transaction. It is dropped unsent after `lifetime`."""
    OutboxMessage.objects.create(
        channel=channel,
        payload=payload,
        account_id=account_id,
        expires_at=timezone.now() + lifetime,
    )
    wake(_TASK)


def send_waiting() -> None:
    OutboxMessage.objects.filter(expires_at__lte=timezone.now()).delete()
    run_in_slices(_send_one_of_each, _TASK)


def _send_one_of_each() -> bool:
    """Channels take turns, so that a password reset never waits behind an evening's reminders."""
    tried = [_send_next(channel) for channel in settings.OUTBOX_CHANNELS]
    return any(tried)


@transaction.atomic
def _send_next(channel: str) -> bool:
    """Try the channel's next message. Returns whether there was one to try."""
    now = timezone.now()
    due = OutboxMessage.objects.filter(channel=channel, due_at__lte=now, expires_at__gt=now)
    message = due.order_by("attempts", "pk").first() if _is_only_sender() else None
    if message is None:
        return False
    row = OutboxMessage.objects.filter(pk=message.pk)
    try:
        _deliver(message)
    except Exception as error:
        # A channel's own fault is retried too, so that it holds up no other message.
        reason = str(error) if isinstance(error, TryLater) else type(error).__name__
        logger.warning(
            "The %s message %s was not taken, and waits: %s", channel, message.pk, reason
        )
        wait = RETRY_MINUTES[min(message.attempts, len(RETRY_MINUTES) - 1)]
        row.update(attempts=message.attempts + 1, due_at=timezone.now() + timedelta(minutes=wait))
    else:
        row.delete()
    return True


def _is_only_sender() -> bool:
    """One process sends at a time, so a slow service leaves the other free to settle races."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock(%s::bigint)", [_SENDER_LOCK])
        return bool(cursor.fetchone()[0])


@transaction.atomic
def _deliver(message: OutboxMessage) -> None:
    """What a channel writes before it raises `Undeliverable` is kept, such as "switched off"."""
    try:
        import_string(settings.OUTBOX_CHANNELS[message.channel])(message.payload)
    except Undeliverable as error:
        logger.warning("The %s message %s is dropped: %s", message.channel, message.pk, error)
