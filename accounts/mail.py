"""The outbox's mail channel. No page waits for the mail server, or fails with it."""

from collections.abc import Sequence
from datetime import timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend

from common import outbox


class QueueBackend(BaseEmailBackend):
    """Queues plain text. A message with an `account_id` is deleted with that account."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        if not settings.MAIL_ENABLED:
            return 0
        for mail in email_messages:
            outbox.enqueue(
                "mail",
                {
                    "to": mail.to,
                    "from_email": mail.from_email,
                    "subject": str(mail.subject),
                    "body": str(mail.body),
                },
                # After that, a reset link in it would no longer work.
                lifetime=timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT),
                account_id=getattr(mail, "account_id", None),
            )
        return len(email_messages)


def deliver(payload: dict[str, Any]) -> None:
    # A connection for each mail, because a server hangs up on one that has had many refusals.
    server = get_connection(settings.SMTP_BACKEND)
    try:
        server.open()
    except OSError as error:
        raise outbox.TryLater(f"the mail server cannot be used: {error}") from None
    try:
        with server:
            server.send_messages([EmailMessage(**payload)])
    except (OSError, ValueError) as error:
        failure = outbox.Undeliverable if _is_refused_for_good(error) else outbox.TryLater
        # The error's text would name the address.
        raise failure(type(error).__name__) from None


def _is_refused_for_good(error: Exception) -> bool:
    """A refused sender does not count: that is the site's setting, which its operator can mend."""
    if isinstance(error, SMTPRecipientsRefused):
        return all(code >= 500 for code, _ in error.recipients.values())
    if isinstance(error, SMTPDataError):
        return error.smtp_code >= 500
    return not isinstance(error, OSError)
