from datetime import timedelta

import pytest
from celery import current_app
from django.conf import settings as site_settings
from django.contrib.auth import get_user_model
from django.core.mail.backends import locmem
from django.urls import reverse

from accordion_site.owner import alerts, health, scheduler, tasks
from accordion_site.owner.models import Failure
from accordion_site.stack import queues
from game.rules import DAILY_LEVELS
from tests.curation.helpers import day, staff, text_of
from tests.helpers import make_daily, make_deal

ALL_WELL = dict.fromkeys(["scheduler", "redis", "disk", "batch", "prompt", "hints"], "running")


def first_page(client):
    return client.get(reverse("admin:index"))


def stock(days):
    for offset in range(days + 1):
        for level in DAILY_LEVELS:
            make_daily(day(offset), level)


@pytest.fixture(autouse=True)
def _short_pings(monkeypatch):
    monkeypatch.setattr(queues, "PING_SECONDS", 0.01)


@pytest.fixture
def curator(db, clock):
    return staff("the-curator", "Curator")


@pytest.fixture
def check_after(db, clock, settings, mailoutbox):
    """Lets time pass, runs the check, and counts the mails so far."""
    settings.MAIL_ENABLED, settings.ADMINS = True, [("", "operator@example.com")]
    settings.SMTP_BACKEND = "django.core.mail.backends.locmem.EmailBackend"

    def check_after(**time):
        clock.shift(timedelta(**time))
        tasks.warn_of_shortage()
        return len(mailoutbox)

    return check_after


def test_the_first_page_counts_days_up_to_the_first_gap_and_the_pool(curator):
    stock(2)
    make_daily(day(3)), make_daily(day(9))
    make_deal(use="pool"), make_deal(use="practice")

    page = first_page(curator)

    assert [(s.days_ahead, s.pool) for s in page.context["supplies"]] == [
        (3, [0, 1, 0]),
        (2, [0, 0, 0]),
    ]
    assert "Fewer than seven days of Classic" in text_of(page)


def states(page):
    return {name: part.state for name, part in page.context["parts"].items()}


def test_a_silent_worker_is_named_with_what_to_do(curator, clock, monkeypatch):
    health.record_heartbeat("hints")
    clock.shift(timedelta(minutes=10))
    pongs = [{f"{queue}@host": {"ok": "pong"}} for queue in ("batch", "prompt")]
    monkeypatch.setattr(current_app.control, "ping", lambda timeout: pongs)
    scheduler.keep_watch(current_app)

    page = first_page(curator)

    assert states(page) == ALL_WELL | {"hints": "failing"}
    assert "10\xa0minutes ago" in text_of(page)
    assert "accordion worker hints" in text_of(page)


@pytest.mark.parametrize(("seconds", "workers"), [(150, "running"), (600, "unknown")])
def test_a_stopped_scheduler_is_not_blamed_on_the_workers(curator, clock, seconds, workers):
    scheduler.keep_watch(current_app)
    for queue in health.QUEUES:
        health.record_heartbeat(queue)
    clock.shift(timedelta(seconds=seconds))

    page = first_page(curator)

    assert states(page) == ALL_WELL | {"scheduler": "failing"} | dict.fromkeys(
        health.QUEUES, workers
    )
    assert "accordion beat" in text_of(page)
    assert "accordion worker" not in text_of(page)


def test_a_missing_redis_is_not_blamed_on_the_workers(curator, settings, tmp_path):
    scheduler.keep_watch(current_app)
    gone = settings.CACHES["fast"] | {"LOCATION": [f"unix://{tmp_path}/gone"]}
    settings.CACHES = settings.CACHES | {"fast": gone}
    blamed = {"redis": "failing"} | dict.fromkeys(health.QUEUES, "unknown")
    assert states(first_page(curator)) == ALL_WELL | blamed


def test_messages_do_not_pile_up_for_a_worker_that_is_away(db):
    jobs = [job["options"]["queue"] for job in site_settings.CELERY_BEAT_SCHEDULE.values()]
    for _ in range(queues.LONGEST):
        current_app.send_task("game.coach.tasks.resend_waiting")
    scheduler.keep_watch(current_app)
    assert [queues.length(current_app, queue) for queue in health.QUEUES] == [0, 0, queues.LONGEST]

    current_app.send_task("game.coach.tasks.resend_waiting")
    scheduler.keep_watch(current_app)
    assert queues.length(current_app, "hints") == jobs.count("hints")


def test_the_scheduler_mails_the_warning_itself_with_no_worker(check_after, clock, mailoutbox):
    check_after(minutes=0)
    clock.shift(alerts.GRACE)
    scheduler.keep_watch(current_app)
    assert len(mailoutbox) == 1


def test_what_people_wait_for_is_not_queued_with_the_making_of_deals():
    queues = {
        job["task"].rpartition(".")[2]: job["options"]["queue"]
        for job in site_settings.CELERY_BEAT_SCHEDULE.values()
    }
    assert set(queues.values()) == set(health.QUEUES)
    prompt = ("send_outbox", "settle_races", "recount_changed_results", "schedule_uploads")
    assert {queues[job] for job in prompt} == {"prompt"}
    making = ("fill_dailies", "fill_pool", "fill_puzzles", "stock_deals", "make_candidates")
    assert {queues[job] for job in making} == {"batch"}
    assert "warn_of_shortage" not in queues


def test_a_failed_task_is_counted_and_shown_without_its_message(curator, monkeypatch, clock):
    def fail():
        raise ConnectionError("postgres://accordion:secret@db")

    monkeypatch.setattr(alerts, "warn_of_shortage", fail)
    for _ in range(2):
        current_app.tasks["accordion_site.owner.tasks.warn_of_shortage"].apply()

    page = text_of(first_page(curator))
    assert "ConnectionError" in page
    assert "2 times" in page
    assert "secret" not in str(Failure.objects.values().get())
    clock.shift(timedelta(days=8))
    assert "No task has failed" in text_of(first_page(curator))


def test_a_moderator_gets_the_queue_and_no_curation(db):
    page = first_page(staff("the-moderator", "Moderator"))
    assert page.context["cards"]
    assert all("/leaderboard/" in card.url for card in page.context["cards"])
    assert "Days scheduled" not in text_of(page)


def test_admins_are_mailed_once_a_day_while_fewer_than_seven_days_are_ready(
    check_after, mailoutbox
):
    get_user_model().objects.create_superuser("the-admin", "admin@example.com")
    stock(7)
    assert [check_after(minutes=0), check_after(minutes=10)] == [0, 0]

    assert [check_after(days=1), check_after(minutes=5), check_after(hours=23)] == [0, 1, 1]
    assert check_after(hours=1) == 2
    assert mailoutbox[0].to == ["admin@example.com", "operator@example.com"]
    assert "Classic: 6 days ready" in mailoutbox[0].body


def test_a_start_that_catches_up_in_time_mails_nobody(check_after):
    check_after(minutes=0)
    stock(7)
    assert [check_after(minutes=1), check_after(days=1)] == [0, 0]


def test_a_mail_that_failed_is_tried_again_but_not_every_minute(check_after, monkeypatch):
    def refuse(*args):
        raise ConnectionRefusedError

    check_after(minutes=0)
    with monkeypatch.context() as patch:
        patch.setattr(locmem.EmailBackend, "send_messages", refuse)
        with pytest.raises(ConnectionRefusedError):
            check_after(minutes=5)

    assert [check_after(minutes=1), check_after(minutes=15)] == [0, 1]


def test_without_a_mail_server_the_first_page_says_so(curator):
    assert "No warning can be mailed" in text_of(first_page(curator))
