"""The database's own guards, tried with writes that go round every service."""

import threading
from datetime import date, timedelta

import pytest
from django.db import IntegrityError, connection, transaction
from django.db.models import F

from game.deals.days import closes_at, opens_at
from game.deals.models import Contest, Daily, Deal
from game.rules import Level
from tests.helpers import at_once, make_daily, make_deal, winnable

pytestmark = pytest.mark.django_db
# By Postgres's clock, which no test can move.
PAST, COMING = date(2020, 3, 2), date(2141, 3, 6)
HOUR = timedelta(hours=1)
UNFIT = [
    {"state": "waiting", "line": ""},
    {"state": "unsolved", "line": ""},
    {"use": "pool"},
    {"use": "practice"},
]


def refused(message):
    return pytest.raises(IntegrityError, match=message)


def make_round(day, deal=None):
    times = {"opens_at": opens_at(day), "closes_at": closes_at(day)}
    return Contest.objects.create(kind=Contest.Kind.ROUND, deal=deal or make_deal(), **times)


@pytest.mark.parametrize(
    "fields", [*UNFIT, {"level": Level.RELAXED}, {"use": "race"}, {"use": "puzzle"}], ids=str
)
def test_an_unfit_deal_cannot_be_a_daily(fields):
    with refused("solved for its level"):
        Daily.objects.create(date=COMING, level=Level.CLASSIC, deal=make_deal(**fields))


@pytest.mark.parametrize("fields", UNFIT, ids=str)
def test_an_unfit_deal_cannot_be_in_any_other_contest(fields):
    with refused("solved for its level"):
        make_round(COMING, make_deal(**fields))


@pytest.mark.parametrize("day", [PAST, COMING])
@pytest.mark.parametrize("make", [make_daily, make_round])
def test_no_contest_can_be_pointed_at_other_cards(make, day):
    make(day)
    with refused("cards of a contest cannot change"):
        Contest.objects.update(deal=make_deal())


@pytest.mark.parametrize(
    ("day", "change", "message"),
    [
        (COMING, {"kind": "round"}, "kind of a daily"),
        (COMING, {"opens_at": F("opens_at") + 13 * HOUR}, "opens on its own day"),
        (PAST, {"opens_at": F("opens_at") + HOUR}, "moved or shortened"),
        (PAST, {"closes_at": F("closes_at") - HOUR}, "moved or shortened"),
        (PAST, {"closes_at": F("closes_at") + HOUR}, "cannot open again"),
    ],
)
def test_a_daily_keeps_its_kind_its_day_and_the_hours_that_it_has_had(day, change, message):
    make_daily(day)
    with refused(message):
        Contest.objects.update(**change)


def test_a_round_takes_a_race_deal_and_may_close_early_but_cannot_become_a_daily():
    make_round(COMING, make_deal(use="race"))
    assert Contest.objects.update(closes_at=opens_at(COMING)) == 1
    with refused("kind of a daily"):
        Contest.objects.update(kind="daily")


def test_a_daily_cannot_leave_the_day_on_which_its_contest_opens():
    make_daily(COMING)
    with refused("opens on its own day"):
        Daily.objects.update(date=COMING.replace(day=7))


def test_a_daily_cannot_change_level():
    make_daily(COMING)
    with refused("solved for its level"):
        Daily.objects.update(level=Level.RELAXED)


@pytest.mark.parametrize(
    "change",
    [
        lambda: Daily.objects.update(date=COMING),
        lambda: Daily.objects.all().delete(),
        lambda: Contest.objects.all().delete(),
    ],
    ids=["another day", "deleted", "its contest deleted"],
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
        Daily.objects.all().delete()


def test_a_day_that_has_begun_can_change_its_title_and_note():
    daily = make_daily(PAST)
    daily.title, daily.note = "A title", "A note"
    daily.save()
    assert Daily.objects.filter(title="A title", note="A note").exists()


def test_a_coming_day_can_be_taken_off_and_its_deal_given_another():
    deal = make_daily(COMING).deal
    Daily.objects.all().delete()
    assert not Contest.objects.exists()
    assert Daily.objects.create(date=PAST, level=deal.level, deal=deal).has_begun


@pytest.mark.parametrize(
    ("make", "day"), [(make_daily, PAST), (make_daily, COMING), (make_round, COMING)]
)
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
def test_a_scheduled_deal_cannot_change_or_go_to_practice(make, day, fields):
    make(day)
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


def test_a_dailys_deal_is_in_no_other_contest():
    deal = make_daily(COMING).deal
    with refused("deal_id"):
        make_round(PAST, deal)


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
