"""Health, errors, logs and clean-up."""

import io
import logging
from datetime import timedelta
from types import SimpleNamespace

import psycopg
import pytest
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db import OperationalError, connection, transaction
from django.test import Client
from django.utils import timezone

from accordion_site.stack import tasks
from accordion_site.stack.logs import Tidy
from accordion_site.stack.models import CacheEntry
from accordion_site.stack.outage import Outage, outage_behind
from game.rules import DAILY_LEVELS
from tests.helpers import NOON, make_daily

pytestmark = pytest.mark.django_db

JSON = "application/json"
SECRET = "1-cwz3k9-0123456789abcdef"
RESET_LINK = f"/accounts/password/reset/key/{SECRET}/"


@pytest.fixture
def log(caplog, settings):
    caplog.set_level(logging.DEBUG, "accordion_site")
    # The filter that the real handler has, on a handler that the test can read.
    (console,) = [h for h in logging.root.handlers if any(isinstance(f, Tidy) for f in h.filters)]
    stream = io.StringIO()
    original = console.setStream(stream)
    yield stream
    console.setStream(original)


def test_healthz_answers_under_any_host_name_and_says_what_is_missing(client, time_machine):
    time_machine.move_to(NOON)
    reply = client.get("/healthz", headers={"Host": "10.1.2.3"})
    assert reply.status_code == 200
    assert reply.json() == {
        "status": "degraded",
        "postgres": True,
        "dailies": False,
        "redis": True,
        "disk": True,
    }
    for level in DAILY_LEVELS:
        make_daily(level=level)
    assert client.get("/healthz").json()["status"] == "ok"


def test_health_says_when_the_disk_is_nearly_full(client, settings, tmp_path, monkeypatch):
    settings.OWN_DATABASE_FOLDER = tmp_path
    assert client.get("/healthz").json()["disk"]
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=1_000_000))
    assert not client.get("/healthz").json()["disk"]


def test_health_says_when_a_server_elsewhere_has_refused_to_write(time_machine):
    time_machine.move_to(NOON)
    for level in DAILY_LEVELS:
        make_daily(level=level)
    with connection.cursor() as cursor:
        cursor.execute("""
            CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql
                AS 'BEGIN RAISE disk_full; END';
            CREATE TRIGGER no_room BEFORE INSERT ON play_player EXECUTE FUNCTION no_room()
        """)
    client = Client(raise_request_exception=False)
    with transaction.atomic():
        reply = client.post("/api/v1/games/", {"level": "classic", "daily": NOON.date()}, JSON)
        transaction.set_rollback(True)
    assert reply.status_code == 503
    assert "run out of room" in reply.json()["error"]["message"]
    health = client.get("/healthz").json()
    assert (health["status"], health["disk"]) == ("degraded", False)


def test_secret_links_and_tokens_stay_out_of_the_log(log):
    client = Client(enforce_csrf_checks=True)
    client.get(RESET_LINK)
    client.post(RESET_LINK)
    client.post(
        "/accounts/login/", secure=True, headers={"Referer": f"https://a.example{RESET_LINK}"}
    )
    client.get(RESET_LINK, headers={"Host": "other.example"})
    client.get(f"{RESET_LINK}slip?key={SECRET}")
    client.get("/api/v1/games/", headers={"Authorization": f"Token {SECRET}"})
    assert SECRET not in log.getvalue()
    assert "POST /accounts/password/reset/key/" in log.getvalue()
    assert "Not Found: /accounts/..." in log.getvalue()


def test_a_path_cannot_forge_a_line_in_the_log(client, log):
    client.get("/x%0AERROR")
    assert "\nERROR" not in log.getvalue()
    assert "Not Found: /x\\nERROR" in log.getvalue()


def test_a_bug_is_logged_with_its_traceback_and_is_not_blamed_on_postgres(log, monkeypatch):
    monkeypatch.setattr(
        "django.middleware.common.CommonMiddleware.process_request", lambda *_: 1 / 0
    )
    client = Client(raise_request_exception=False)
    assert client.get(RESET_LINK).status_code == 500
    assert client.get("/api/v1/games/").json()["error"]["code"] == "server_error"
    assert "ZeroDivisionError" in log.getvalue()
    assert SECRET not in log.getvalue()


@pytest.mark.parametrize(
    ("cause", "expected"),
    [
        (psycopg.OperationalError, Outage.AWAY),
        (psycopg.errors.AdminShutdown, Outage.AWAY),
        (psycopg.errors.TooManyConnections, Outage.AWAY),
        (psycopg.errors.DiskFull, Outage.FULL),
        (psycopg.errors.LockNotAvailable, Outage.BUSY),
        (psycopg.errors.DeadlockDetected, Outage.BUSY),
        (psycopg.errors.ProgramLimitExceeded, None),
    ],
)
def test_an_outage_is_told_from_a_refused_statement(cause, expected):
    error = OperationalError()
    error.__cause__ = cause()
    assert outage_behind(error) == expected


def test_clean_up_deletes_only_what_has_expired(time_machine):
    time_machine.move_to(NOON)
    for name, days in (("old", 1), ("live", 3)):
        Session.objects.create(pk=name, expire_date=timezone.now() + timedelta(days=days))
        cache.set(name, 1, timeout=days * 24 * 60 * 60)
    time_machine.shift(timedelta(days=2))
    tasks.clean_up()
    assert Session.objects.get().pk == "live"
    assert CacheEntry.objects.get().pk == cache.make_key("live")
