import math
import shutil
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import OperationalError, connection
from prometheus_client.parser import text_string_to_metric_families

from accordion_site.owner import health
from accordion_site.owner.models import Failure
from accordion_site.stack import measuring
from common import outbox
from tests.curation.helpers import day
from tests.helpers import make_daily

BEARER = {"Authorization": "Bearer s3cret"}


@pytest.fixture
def scrape(client, settings, db):
    settings.METRICS_TOKEN = "s3cret"

    def scrape():
        text = client.get("/metrics", headers=BEARER).text
        samples = (s for family in text_string_to_metric_families(text) for s in family.samples)
        return {(s.name.removeprefix("accordion_"), *s.labels.values()): s.value for s in samples}

    return scrape


@pytest.mark.parametrize("header", ["", "Bearer ", "Bearer s3cret"])
def test_without_the_setting_there_is_no_such_page(client, header):
    assert client.get("/metrics", headers={"Authorization": header}).status_code == 404


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", "Basic s3cret", "Bearer é"])
def test_it_needs_the_token(client, scrape, header):
    reply = client.get("/metrics", headers={"Authorization": header})
    assert (reply.status_code, reply.content) == (401, b"")


def test_it_answers_by_address_over_plain_http(client, scrape, settings):
    settings.SECURE_SSL_REDIRECT = True
    assert client.get("/metrics", headers={**BEARER, "Host": "node-2:8000"}).status_code == 200


def test_it_reports_work_workers_and_days(scrape, clock):
    for offset in (0, 1, 2, 4):
        make_daily(day(offset))
    outbox.enqueue("mail", {}, lifetime=timedelta(days=1))
    Failure.objects.create(task="a", error="b", count=3)
    health.record_heartbeat("hints")
    clock.shift(42)
    expected = {
        ("waiting_work", "mail"): 1,
        ("waiting_work", "hints"): 0,
        ("worker_age_seconds", "hints"): 42,
        ("worker_age_seconds", "batch"): math.inf,
        ("worker_age_seconds", "prompt"): math.inf,
        ("scheduled_dailies", "classic"): 2,
        ("scheduled_dailies", "relaxed"): 0,
        ("task_failures_total",): 3,
        ("part_healthy", "postgres"): 1,
    }
    assert expected.items() <= scrape().items()


def test_it_answers_with_postgres_away(scrape):
    def fail(*_):
        raise OperationalError

    with connection.execute_wrapper(fail):
        figures = scrape()
    assert (figures["part_healthy", "postgres"], figures["part_healthy", "redis"]) == (0, 1)
    assert ("waiting_work", "mail") not in figures


def test_no_series_starts_on_a_full_disk(monkeypatch, tmp_path):
    monkeypatch.setenv(measuring.FOLDER_VARIABLE, str(tmp_path))
    meter = measuring.Meter()
    meter("/", 200, 0.1)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    meter("/", 503, 0.1)
    assert list(meter._series) == [("/", 200)]
