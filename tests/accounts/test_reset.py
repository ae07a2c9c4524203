from datetime import timedelta

import pytest
from django.conf import settings as site_settings
from django.core.mail import send_mail
from django.core.management import CommandError, call_command
from django.test import Client
from knox.models import AuthToken

from accordion_site.privacy.data import delete_account
from accordion_site.settings import EMAIL_BACKEND
from accounts import credentials
from accounts.models import User
from common import tasks
from common.models import OutboxMessage
from tests.accounts.mail_server import MailServer
from tests.accounts.pages import PASSWORD, link_in, sign_in, sign_up, signed_in_as, use_reset_link
from tests.helpers import at_once


@pytest.fixture
def server(settings):
    with MailServer() as server:
        settings.MAIL_ENABLED = True
        settings.EMAIL_BACKEND = EMAIL_BACKEND
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        yield server


def ask(client, email, **extra):
    return client.post("/accounts/password/reset/", {"email": email}, **extra)


def test_a_test_mail_goes_at_once_or_says_why_not(server, settings):
    call_command("sendtestemail", "me@example.org")
    assert [mail["To"] for mail in server.inbox] == ["me@example.org"]
    server.is_up = False
    with pytest.raises(CommandError, match="did not take it"):
        call_command("sendtestemail", "me@example.org")
    settings.MAIL_ENABLED = False
    with pytest.raises(CommandError, match="Set EMAIL_URL"):
        call_command("sendtestemail", "me@example.org")


def test_without_a_mail_server_the_page_says_so(client, ann):
    for response in [client.get("/accounts/password/reset/"), ask(client, ann.email)]:
        assert "no mail server" in response.text
        assert 'name="email"' not in response.text
    assert not OutboxMessage.objects.exists()


def test_a_mailed_link_sets_a_new_password_once(client, server):
    sign_up(Client(), "Zoë O'Neil", email="Zoe@Example.com")
    credentials.create_token(User.objects.get())
    ask(client, "ZOE@example.com", headers={"Host": "localhost:1"})
    assert not server.inbox
    tasks.send_outbox()
    [message] = server.inbox
    text = message.get_content()
    assert message["To"] == "zoe@example.com"
    assert "Zoë O'Neil" in text
    assert site_settings.PUBLIC_URL + link_in(text) in text

    assert use_reset_link(client, link_in(text), "password").context["form"].errors
    use_reset_link(client, link_in(text), "two of hearts")
    assert signed_in_as(client) == "Zoë O'Neil"
    assert sign_in(Client(), "Zoë O'Neil", "two of hearts").status_code == 302
    assert "no longer works" in Client().get(link_in(text), follow=True).text
    assert not AuthToken.objects.exists()
    assert not OutboxMessage.objects.exists()


def test_a_link_expires_after_a_day(client, ann, clock):
    link = link_in(credentials.reset_link(ann))
    clock.shift(timedelta(hours=23))
    assert "Choose a new password</h1>" in client.get(link, follow=True).text
    clock.shift(timedelta(hours=2))
    assert "no longer works" in client.get(link, follow=True).text


def test_an_unknown_address_gets_the_same_page_and_no_mail(client, ann, server):
    assert ask(client, "nobody@example.com").url == ask(client, ann.email).url
    assert OutboxMessage.objects.get().payload["to"] == [ann.email]


def test_deleting_an_account_keeps_the_mail_of_another_at_its_address(client, ann, server):
    User.objects.create_user("sister", email=ann.email)
    ask(client, ann.email)
    delete_account(ann)
    tasks.send_outbox()
    assert ["player sister" in mail.get_content() for mail in server.inbox] == [True]


def test_a_replaced_address_and_its_links_open_nothing(signed_in, ann, server):
    link = link_in(credentials.reset_link(User.objects.get()))
    signed_in.post("/accounts/email/", {"email": "new@example.com", "password": PASSWORD})
    ask(Client(), "ann@example.com")
    assert not OutboxMessage.objects.exists()
    assert "no longer works" in Client().get(link, follow=True).text


def test_mail_waits_out_a_server_that_is_away(client, ann, server, clock):
    server.is_up = False
    assert ask(client, ann.email).status_code == 302
    tasks.send_outbox()
    assert (len(server.inbox), OutboxMessage.objects.count()) == (0, 1)
    server.is_up = True
    clock.shift(60)
    assert tasks.send_outbox.name in site_settings.CELERY_BEAT_SCHEDULE
    tasks.send_outbox()
    assert (len(server.inbox), OutboxMessage.objects.count()) == (1, 0)


def test_a_refused_address_holds_up_nobody_and_is_dropped_after_a_day(server, clock):
    for address in ["gone@example.com", "here@example.com"]:
        send_mail("Hello", "Text", None, [address])
    tasks.send_outbox()
    assert [message["To"] for message in server.inbox] == ["here@example.com"]
    clock.shift(timedelta(hours=25))
    tasks.send_outbox()
    assert not OutboxMessage.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_workers_that_run_at_once_send_each_mail_once(server):
    for number in range(5):
        send_mail(str(number), "Text", None, ["here@example.com"])
    assert at_once(*[tasks.send_outbox.run] * 3) == [None] * 3
    assert sorted(message["Subject"] for message in server.inbox) == list("01234")
