from datetime import timedelta

import pytest
from django.core.mail import send_mail

from common import tasks
from common.models import OutboxMessage
from tests.accounts.mail_server import REFUSALS_BEFORE_HANGING_UP, MailServer


@pytest.fixture
def server(db, settings):
    with MailServer() as server:
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        settings.EMAIL_BACKEND = "accounts.mail.QueueBackend"
        settings.MAIL_ENABLED = True
        yield server


@pytest.mark.parametrize(("refused", "is_kept"), [("gone", False), ("full", True)])
def test_refused_mails_hold_up_nobody_and_only_those_that_may_yet_go_are_kept(
    server, clock, refused, is_kept
):
    for name in [*[refused] * REFUSALS_BEFORE_HANGING_UP, "here"]:
        send_mail("Hello", "Text", None, [f"{name}@example.com"])
    tasks.send_outbox()
    assert [message["To"] for message in server.inbox] == ["here@example.com"]
    assert OutboxMessage.objects.count() == is_kept * REFUSALS_BEFORE_HANGING_UP
    clock.shift(timedelta(hours=25))
    tasks.send_outbox()
    assert not OutboxMessage.objects.exists()


def test_mail_waits_while_the_sender_is_refused(server):
    send_mail("Hello", "Text", "gone@example.com", ["here@example.com"])
    tasks.send_outbox()
    assert OutboxMessage.objects.exists()
