"""The site's own day, and moving it while dailies are open."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import IntegrityError, OperationalError, connection
from django.utils import timezone

from accordion_site.owner.audience.counting import count_days
from accordion_site.stack import variables
from game.deals import days, retiming
from game.deals.dailies import find_daily
from game.deals.models import Daily
from game.rules import Level
from leaderboard.seasons.streaks import streak_from
from tests.helpers import NOON, make_daily, make_player, play_daily

pytestmark = pytest.mark.django_db
HOUR, DAY = timedelta(hours=1), timedelta(days=1)
FAR_WEST, FAR_EAST, LOS_ANGELES = "Etc/GMT+12", "Pacific/Kiritimati", "America/Los_Angeles"
MOVES = [(FAR_WEST, FAR_EAST), (FAR_EAST, FAR_WEST), ("UTC", LOS_ANGELES), ("UTC", "Asia/Kolkata")]


@pytest.fixture
def start_in(settings, monkeypatch):
    """Does what a process does when it starts with this TIME_ZONE."""
    monkeypatch.setattr(days, "_begun", days._begun)

    def start(zone):
        settings.TIME_ZONE = zone
        monkeypatch.setattr(retiming, "_is_adopted", False)
        retiming.adopt_time_zone()

    return start


def schedule(first=-2, last=5):
    return [make_daily(days.today() + offset * DAY) for offset in range(first, last + 1)]


def test_the_day_turns_at_the_zones_midnight_for_pages_and_the_api(client, clock, start_in):
    start_in(LOS_ANGELES)
    schedule(0, 1)
    midnight = datetime(2041, 3, 5, 8, tzinfo=UTC)
    clock.move_to(midnight - timedelta(seconds=1), tick=False)
    assert client.get("/api/v1/dailies/today/classic/").json()["date"] == "2041-03-04"
    assert client.get("/api/v1/dailies/2041-03-05/classic/").status_code == 404
    assert datetime.fromisoformat(client.get("/clock/").json()["next_daily_at"]) == midnight
    clock.shift(1)
    assert client.get("/api/v1/dailies/today/classic/").json()["date"] == "2041-03-05"


def test_the_owners_figures_and_the_admin_follow_the_zone(clock, admin_client, start_in):
    start_in(LOS_ANGELES)
    clock.move_to(NOON + 15 * HOUR, tick=False)
    play_daily(make_player(), make_daily(), 50)
    assert count_days()["2041-03-04"]["players"] == 1
    assert f"here is in {LOS_ANGELES}" in admin_client.get("/admin/").text


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [
        (LOS_ANGELES, date(2041, 3, 10), 23),
        (LOS_ANGELES, date(2041, 11, 3), 25),
        # Here the clocks skip midnight itself, and repeat it.
        ("America/Havana", date(2041, 3, 10), 23),
        ("America/Havana", date(2041, 11, 3), 25),
    ],
)
def test_a_change_of_clocks_changes_the_days_length_only(clock, start_in, zone, day, hours):
    start_in(zone)
    opens = make_daily(day).opens_at
    assert Daily.objects.get().closes_at - opens == 36 * HOUR
    assert [days.day_at(opens + n * HOUR) for n in range(-1, 30)].count(day) == hours
    clock.move_to(opens, tick=False)
    start_in(zone)
    assert (days.next_daily_at() - opens, days.days_cut_short()) == (hours * HOUR, set())


@pytest.mark.parametrize("hour", [0, 11, 23])
@pytest.mark.parametrize(("old", "new"), MOVES)
def test_a_move_shortens_and_hides_nothing_and_leaves_no_gap(clock, start_in, old, new, hour):
    start_in(old)
    clock.move_to(days.opens_at(NOON.date()) + hour * HOUR, tick=False)
    begun = [daily for daily in schedule() if daily.has_begun]
    start_in(new)
    for before in begun:
        after = Daily.objects.get(pk=before.pk)
        assert (after.opens_at, after.closes_at >= before.closes_at) == (before.opens_at, True)
    stored = list(Daily.objects.order_by("date"))
    assert all(daily.closes_at - daily.opens_at >= 36 * HOUR for daily in stored)

    for elapsed in range(64):
        if elapsed == 20:
            start_in(new)
        now, newest = timezone.now(), [daily for daily in stored if daily.has_begun][-1]
        assert (find_daily(days.today(), Level.CLASSIC), newest.is_open) == (newest, True)
        assert days.last_closed_day() == max(daily.date for daily in stored if daily.is_closed)
        assert days.next_daily_at() == min(d.opens_at for d in stored if d.opens_at > now)
        clock.shift(HOUR)
    assert days.today() == timezone.now().astimezone(ZoneInfo(new)).date()
    assert stored == list(Daily.objects.order_by("date"))


@pytest.mark.parametrize("hour", [1, 22])
@pytest.mark.parametrize(("old", "new"), MOVES)
def test_whoever_plays_todays_daily_every_24_hours_keeps_a_streak(clock, start_in, old, new, hour):
    start_in(old)
    schedule(-1, 8)
    first, played = days.opens_at(days.today()) + hour * HOUR, set()
    for visit in range(6):
        if visit == 2:
            clock.shift(HOUR / 2)
            start_in(new)
        clock.move_to(first + visit * DAY, tick=False)
        assert streak_from(played).current == len(played)
        played.add(days.today())


def test_the_database_lets_todays_daily_run_longer_and_fixes_a_day_that_opens_early(start_in):
    """By the real clock, which is the one that the guards read."""
    start_in(FAR_WEST)
    today, tomorrow = schedule(0, 1)
    start_in(FAR_EAST)
    tomorrow.refresh_from_db()
    assert (tomorrow.is_open, today.date in days.days_cut_short()) == (True, True)
    start_in(FAR_WEST)
    assert Daily.objects.get(pk=tomorrow.pk).closes_at > tomorrow.closes_at
    with pytest.raises(IntegrityError, match="has begun"):
        tomorrow.delete()


def test_a_process_that_started_without_postgres_catches_up_and_then_asks_no_more(
    clock, start_in, django_assert_num_queries
):
    def fail(*_):
        raise OperationalError

    schedule()
    clock.move_to(NOON - 11 * HOUR, tick=False)
    with connection.execute_wrapper(fail):
        start_in(LOS_ANGELES)
    retiming.adopt_time_zone()
    with django_assert_num_queries(0):
        retiming.adopt_time_zone()
        assert days.today() == NOON.date()


def test_the_setting_takes_old_names_and_refuses_what_is_no_zone(monkeypatch):
    names = ["Asia/Calcutta", "US/Pacific", "Europe/Amsterdam", "UTC"]
    current = ["Asia/Kolkata", LOS_ANGELES, "Europe/Amsterdam", "UTC"]
    assert list(map(variables.time_zone, names)) == current
    monkeypatch.setenv("TIME_ZONE", "Pacific Time")
    with pytest.raises(ImproperlyConfigured, match="TIME_ZONE must be the name of a time zone"):
        variables.read("TIME_ZONE", variables.time_zone)
