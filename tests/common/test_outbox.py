from datetime import timedelta

import pytest

from common import outbox
from common.models import OutboxMessage
from tests.common.web_service import web_service  # noqa: F401


def deliver_note(payload):
    outbox.post(payload["url"], payload["text"].encode(), {}, known_hosts=[])


@pytest.fixture
def service(db, settings, web_service):  # noqa: F811
    deliver = "tests.common.test_outbox.deliver_note"
    settings.OUTBOX_CHANNELS = {"note": deliver, "memo": deliver}
    return web_service


def queue(service, text="Hello", channel="note"):
    payload = {"url": f"{service.url}/secret", "text": text}
    outbox.enqueue(channel, payload, lifetime=timedelta(hours=1))


@pytest.mark.parametrize(
    ("url", "is_allowed"),
    [
        ("https://chat.example/hook?a=1", True),
        ("https://CHAT.example:443/hook", True),
        ("https://eu.push.example/hook", True),
        ("https://own.example:8443/hook", True),
        ("https://own.example/hook", False),
        ("https://chat.example:8443/hook", False),
        ("http://chat.example/hook", False),
        ("https://eu.chat.example/hook", False),
        ("https://notpush.example/hook", False),
        ("https://chat.example.other.example/hook", False),
        ("https://chat.example@other.example/hook", False),
        ("https://other.example\\.push.example/hook", False),
        ("https://other.example#.push.example/hook", False),
        ("https://chat.example/hook\n", False),
    ],
)
def test_only_https_on_known_and_listed_hosts_is_allowed(settings, url, is_allowed):
    settings.OUTBOX_HOSTS = ["own.example:8443"]
    assert outbox.is_allowed(url, ["chat.example", ".push.example"]) is is_allowed


def test_a_host_that_is_no_longer_listed_gets_nothing(service, settings):
    queue(service)
    settings.OUTBOX_HOSTS = []
    outbox.send_waiting()
    assert (service.posts, OutboxMessage.objects.count()) == ([], 0)


def test_a_certificate_that_is_not_trusted_gets_nothing(service, monkeypatch, caplog):
    monkeypatch.delenv("REQUESTS_CA_BUNDLE")
    queue(service)
    outbox.send_waiting()
    assert (service.posts, OutboxMessage.objects.count()) == ([], 1)
    assert ("SSLError" in caplog.text, "secret" in caplog.text) == (True, False)


@pytest.mark.parametrize(
    ("status", "waits"), [(204, 0), (307, 0), (400, 0), (410, 0), (429, 1), (503, 1)]
)
def test_only_what_may_yet_be_taken_waits_and_no_redirect_is_followed(service, status, waits):
    service.status = status
    queue(service)
    outbox.send_waiting()
    assert [post.path for post in service.posts] == ["/secret"]
    assert OutboxMessage.objects.count() == waits


def test_retries_slow_down_and_end_when_the_message_expires(service, clock):
    service.status, minutes = 503, []
    queue(service)
    for minute in range(62):
        outbox.send_waiting()
        minutes += [minute] * (len(service.posts) - len(minutes))
        clock.shift(60)
    assert minutes == [0, 1, 3, 7, 15, 30, 45]
    assert not OutboxMessage.objects.exists()


def test_channels_take_turns_and_a_faulty_message_holds_up_no_other(service):
    for text, channel in [(None, "note"), ("1", "note"), ("2", "note"), ("urgent", "memo")]:
        queue(service, text, channel)
    outbox.send_waiting()
    assert [post.body for post in service.posts] == [b"urgent", b"1", b"2"]
    assert OutboxMessage.objects.get().attempts == 1
