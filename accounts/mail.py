"""Mail waits in Postgres for a worker, so no page waits for the mail server or fails with it."""

import logging
from collections.abc import Sequence
from datetime import timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction
from django.utils import timezone

from accounts.models import PendingMail
from common.waking import wake

logger = logging.getLogger(__name__)


class QueueBackend(BaseEmailBackend):
    """The site sends only plain text."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        if not settings.MAIL_ENABLED:
            return 0
        PendingMail.objects.bulk_create(
            PendingMail(
                recipients=m.to, sender=m.from_email, subject=str(m.subject), body=str(m.body)
            )
            for m in email_messages
        )
        wake("accounts.tasks.send_mail")
        return len(email_messages)


def send_pending() -> None:
    """What may yet go stays for the next run, until a reset link in it would have expired."""
    expired = timezone.now() - timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)
    PendingMail.objects.filter(created_at__lt=expired).delete()
    waiting = list(PendingMail.objects.order_by("pk").values_list("pk", flat=True))
    try:
        for pk in waiting:
            # A connection for each, because a server hangs up on one that has had many refusals.
            with get_connection(settings.SMTP_BACKEND) as server:
                _send(pk, server)
    except OSError as error:
        logger.error("The mail server cannot be used, so mail waits: %s", error)


@transaction.atomic
def _send(pk: int, server: BaseEmailBackend) -> None:
    mail = PendingMail.objects.select_for_update(skip_locked=True).filter(pk=pk).first()
    if mail is None:
        return
    try:
        server.send_messages([EmailMessage(mail.subject, mail.body, mail.sender, mail.recipients)])
    except (OSError, ValueError) as error:
        is_hopeless = _is_refused_for_good(error)
        # The error's text would name the address.
        fate = "is dropped" if is_hopeless else "waits"
        logger.warning("Mail %s was not taken, and %s: %s", pk, fate, type(error).__name__)
        if not is_hopeless:
            return
    mail.delete()


def _is_refused_for_good(error: Exception) -> bool:
    """A refused sender does not count: that is the site's setting, which its operator can mend."""
    if isinstance(error, SMTPRecipientsRefused):
        return all(code >= 500 for code, _ in error.recipients.values())
    if isinstance(error, SMTPDataError):
        return error.smtp_code >= 500
    return not isinstance(error, OSError)
