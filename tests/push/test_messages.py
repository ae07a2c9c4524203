from datetime import timedelta

import pytest
from django.utils.translation import gettext

from accordion_site.privacy.data import delete_account
from common import outbox
from common.models import OutboxMessage
from game.push.messages import Notification, push_to_player
from game.push.models import Subscription
from game.push.protocol import public_key
from tests.common.web_service import web_service  # noqa: F401
from tests.helpers import make_player
from tests.push.browsers import Browser


@pytest.fixture
def service(db, web_service):  # noqa: F811
    return web_service


def greet(player):
    push_to_player(player, lambda: Notification(gettext("Hint"), "♠", "/"), timedelta(minutes=5))


def test_each_browser_of_the_player_can_decrypt_a_message_in_its_language(service, clock):
    ann, bob = make_player("ann"), make_player("bob")
    phone, desk = Browser(service).subscribe(ann, "de"), Browser(service).subscribe(ann)
    bobs = Browser(service).subscribe(bob)
    greet(ann)
    clock.shift(60)
    outbox.send_waiting()
    assert phone.notifications == [{"title": "Tipp", "body": "♠", "path": "/", "lang": "de"}]
    assert (desk.notifications[0]["title"], bobs.notifications) == ("Hint", [])
    assert service.posts[0].headers["TTL"] == "240"

    ann.preferences = {"language": "es"}
    greet(ann)
    outbox.send_waiting()
    assert phone.notifications[1]["title"] == "Pista"


@pytest.mark.parametrize(("status", "keys_tried"), [(201, 1), (410, 1), (403, 2)])
def test_a_refused_message_is_signed_again_with_the_key_before(
    service, settings, status, keys_tried
):
    Browser(service).subscribe(ann := make_player("ann"))
    before = public_key()
    settings.SECRET_KEY_FALLBACKS, settings.SECRET_KEY = [settings.SECRET_KEY], "another key " * 5
    service.status = status
    greet(ann)
    outbox.send_waiting()
    keys = [post.headers["Authorization"].partition("k=")[2] for post in service.posts]
    assert keys == [public_key(), before][:keys_tried]


@pytest.mark.parametrize(("status", "is_kept"), [(404, False), (410, False), (400, True)])
def test_a_subscription_ends_when_its_service_says_that_it_is_gone(service, status, is_kept):
    Browser(service).subscribe(ann := make_player("ann"))
    service.status = status
    greet(ann)
    outbox.send_waiting()
    assert (Subscription.objects.exists(), OutboxMessage.objects.count()) == (is_kept, 0)


def test_deleting_an_account_drops_its_subscriptions_and_messages(service):
    Browser(service).subscribe(ann := make_player("ann"))
    greet(ann)
    delete_account(ann.user)
    assert (Subscription.objects.count(), OutboxMessage.objects.count()) == (0, 0)
