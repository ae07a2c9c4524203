"""The database's own guards, tried with writes that go round every service."""

import threading
from datetime import date

import pytest
from django.db import IntegrityError, connection, transaction

from game.deals.models import Daily, Deal
from game.rules import Level
from tests.helpers import at_once, make_daily, make_deal, winnable

pytestmark = pytest.mark.django_db
# By Postgres's clock, which no test can move.
PAST, COMING = date(2020, 3, 2), date(2141, 3, 6)


def refused(message):
    return pytest.raises(IntegrityError, match=message)


@pytest.mark.parametrize(
    "fields",
    [
        {"state": "waiting", "line": ""},
        {"state": "unsolved", "line": ""},
        {"level": Level.RELAXED},
        {"use": "pool"},
        {"use": "practice"},
    ],
    ids=str,
)
class TestADealThatIsUnfit:
    def test_cannot_be_scheduled(self, fields):
        with refused("solved for its level"):
            Daily.objects.create(date=COMING, level=Level.CLASSIC, deal=make_deal(**fields))

    def test_cannot_be_slipped_into_a_daily(self, fields):
        make_daily(COMING)
        with refused("solved for its level"):
            Daily.objects.update(deal=make_deal(**fields))


def test_a_daily_cannot_change_level():
    make_daily(COMING)
    with refused("solved for its level"):
        Daily.objects.update(level=Level.RELAXED)


@pytest.mark.parametrize(
    "change",
    [
        lambda: Daily.objects.update(deal=make_deal()),
        lambda: Daily.objects.update(date=COMING),
        lambda: Daily.objects.all().delete(),
    ],
    ids=["another deal", "another day", "deleted"],
)
def test_a_day_that_has_begun_keeps_its_cards(change):
    make_daily(PAST)
    with refused("has begun"):
        change()


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Etc/GMT+12"])
def test_today_has_begun_whatever_the_connections_time_zone(zone):
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT (now() AT TIME ZONE 'UTC')::date, set_config('timezone', %s, true)", [zone]
        )
        make_daily(cursor.fetchone()[0])
    with refused("has begun"):
        Daily.objects.update(deal=make_deal())


def test_a_day_that_has_begun_can_change_its_title_and_note():
    daily = make_daily(PAST)
    daily.title, daily.note = "A title", "A note"
    daily.save()
    assert Daily.objects.filter(title="A title", note="A note").exists()


def test_a_coming_day_can_change_its_deal_or_lose_it():
    make_daily(COMING)
    assert Daily.objects.update(deal=make_deal()) == 1
    assert Daily.objects.all().delete()[0] == 1


@pytest.mark.parametrize("day", [PAST, COMING])
@pytest.mark.parametrize(
    "fields",
    [
        {"cards": str(winnable("other")[0])},
        {"level": "relaxed"},
        {"line": "AS>2S"},
        {"state": "waiting"},
        {"use": "pool"},
        {"use": "practice"},
    ],
    ids=lambda fields: next(iter(fields)),
)
def test_a_scheduled_deal_cannot_change_or_go_to_practice(day, fields):
    make_daily(day)
    with refused("A scheduled deal"):
        Deal.objects.update(**fields)


@pytest.mark.parametrize("fields", [{"level": "relaxed"}, {"cards": str(winnable("other")[0])}])
def test_a_deal_does_not_stay_solved_with_other_cards_or_another_level(fields):
    make_deal()
    with refused("solved only for its own"):
        Deal.objects.update(**fields)


def test_a_deal_that_was_served_for_practice_cannot_be_taken_back():
    make_deal(use="practice")
    with refused("served for practice"):
        Deal.objects.update(use="reserved")


def test_no_deal_is_a_daily_twice():
    deal = make_daily(PAST).deal
    with refused("deal_id"):
        Daily.objects.create(date=COMING, level=deal.level, deal=deal)


def test_the_same_cards_cannot_be_stored_again_for_another_level():
    make_deal(Level.CLASSIC, seed=1)
    with refused("cards"):
        make_deal(Level.RELAXED, seed=1)


@pytest.mark.django_db(transaction=True)
def test_a_deal_cannot_go_to_practice_while_its_daily_is_being_stored():
    deal, stored = make_deal(), threading.Event()

    @transaction.atomic
    def schedule():
        Daily.objects.create(date=COMING, level=deal.level, deal=deal)
        stored.set()
        with connection.cursor() as cursor:
            for _ in range(3000):
                cursor.execute("SELECT bool_or(NOT granted), pg_sleep(0.01) FROM pg_locks")
                if cursor.fetchone()[0]:
                    return

    def serve():
        stored.wait(60)
        Deal.objects.update(use="practice")

    scheduled, served = at_once(schedule, serve)

    assert scheduled is None
    assert isinstance(served, IntegrityError)
