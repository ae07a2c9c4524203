"""The pushed reminder, against a stand-in that decrypts it, and the calendar's feed."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from common import outbox
from game.deals.days import today
from game.play.models import Player
from game.push.models import Subscription
from game.push.subscriptions import MAX_BROWSERS
from leaderboard import tasks
from tests.accounts.pages import sign_up
from tests.common.web_service import web_service  # noqa: F401
from tests.helpers import NOON, at_once, make_daily, make_player, play_daily
from tests.push.browsers import Browser

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]
HOUR, DAY = timedelta(hours=1), timedelta(days=1)


@pytest.fixture
def phone(web_service):  # noqa: F811
    return Browser(web_service)


def turn_on(client, browser, hour=18, zone="UTC", language="en", **changes):
    fields = {**browser.details, "hour": hour, "zone": zone, **changes}
    return client.post("/reminder/", fields, headers={"Accept-Language": language}).status_code


def run_for(hours, clock, browser):
    """Runs the jobs every half hour, and gives the times at which a message arrived."""
    times, before = [], len(browser.notifications)
    for _ in range(hours * 2):
        clock.shift(HOUR / 2)
        tasks.send_reminders()
        outbox.send_waiting()
        times += [f"{timezone.now():%d %H:%M}"] * (len(browser.notifications) - before - len(times))
    return times


def test_it_comes_once_a_day_with_the_streak_unless_they_have_played(client, phone, clock):
    assert turn_on(client, phone, zone="Asia/Calcutta") == 204
    assert run_for(24, clock, phone) == ["04 12:30"]
    play_daily(Player.objects.get(), make_daily(), 5)
    assert run_for(25, clock, phone) == ["06 12:30"]
    bodies = [message["body"] for message in phone.notifications]
    assert bodies == ["Start a streak today.", "Keep your 1-day streak going."]


def test_it_keeps_its_hour_when_the_clocks_change(client, phone, clock):
    clock.move_to(datetime(2041, 3, 9, 12, tzinfo=UTC), tick=False)
    turn_on(client, phone, 8, "America/New_York")
    assert run_for(26, clock, phone) == ["09 13:00", "10 12:00"]


def test_it_is_in_the_language_of_the_page_that_turned_it_on(client, phone, clock):
    turn_on(client, phone, 13, language="de")
    run_for(1, clock, phone)
    assert [(each["lang"], each["path"]) for each in phone.notifications] == [("de", "/")]


def test_a_later_hour_brings_no_second_message_that_day(client, phone, clock):
    turn_on(client, phone, 13)
    assert run_for(2, clock, phone) == ["04 13:00"]
    turn_on(client, phone, 15)
    assert run_for(26, clock, phone) == ["05 15:00"]


def test_one_that_an_outage_delayed_for_hours_is_skipped(client, phone, clock):
    turn_on(client, phone, 13)
    clock.shift(3 * DAY + 9 * HOUR)
    assert run_for(17, clock, phone) == ["08 13:00"]


@pytest.mark.django_db(transaction=True)
def test_workers_that_run_at_once_send_it_once(client, phone, clock):
    turn_on(client, phone, 13)
    clock.shift(HOUR)
    assert at_once(*[tasks.send_reminders.run] * 3) == [None] * 3
    outbox.send_waiting()
    assert len(phone.notifications) == 1


@pytest.mark.parametrize("path", ["/reminder/", "/accounts/logout/"])
def test_it_follows_a_guest_into_an_account_until_turned_off_or_signed_out(client, phone, path):
    turn_on(client, phone)
    sign_up(client, "ann")
    assert Subscription.objects.get().player.user.username == "ann"
    assert client.get("/reminder/").context["chosen"]["hour"] == 18
    Client().post(path)
    assert Subscription.objects.exists()
    client.post(path)
    assert not Subscription.objects.exists()


def test_it_is_in_the_download_without_its_secrets_and_goes_with_a_guests_data(client, phone):
    turn_on(client, phone, zone="Europe/Berlin")
    download = client.get("/accounts/data/")
    [stored] = download.json()["notifications"]
    assert (stored["reminder_time"], stored["zone"]) == ("18:00:00", "Europe/Berlin")
    assert not any(secret in download.text for secret in phone.details.values())
    client.post("/accounts/delete/")
    assert not Subscription.objects.exists()


def test_a_browser_has_one_subscription_and_a_player_only_so_many(client, phone):
    sign_up(client, "ann")
    turn_on(client, phone)
    turn_on(client, renewed := Browser(phone.service))
    assert Subscription.objects.get().endpoint == renewed.details["endpoint"]
    for _ in range(MAX_BROWSERS):
        Browser(phone.service).subscribe(Player.objects.get())
    turn_on(client, phone)
    assert Subscription.objects.count() == MAX_BROWSERS


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"endpoint": "https://unlisted.invalid/push"}, 422),
        ({"p256dh": "BA" * 43}, 422),
        ({"auth": "ü"}, 422),
        ({"auth": "\0"}, 400),
        ({"zone": "Mars/Olympus"}, 400),
    ],
)
def test_an_unusable_subscription_stores_nothing(client, phone, change, status):
    assert turn_on(client, phone, **change) == status
    assert not Player.objects.exists()


def test_it_is_offered_in_one_ending_only_that_of_the_second_days_game(client, clock):
    client.force_login((player := make_player("ann")).user)

    def is_offered(level):
        play_daily(player, make_daily(level=level), 4)
        drawn = [client.get(f"/leaderboard/ending/today/{level}/").text for _ in range(2)]
        assert drawn[0].count("Remind me") == drawn[1].count("Remind me")
        return "Remind me" in drawn[0]

    offers = []
    for _ in range(3):
        offers += [is_offered("relaxed"), is_offered("classic")]
        clock.shift(DAY)
    assert offers == [False, False, True, False, False, False]


def test_the_calendars_link_keeps_its_language_and_takes_an_old_zone_name(client):
    query, german = {"hour": 8, "zone": "Asia/Calcutta"}, {"Accept-Language": "de"}
    page = client.get("/reminder/", query, headers=german)
    assert page.context["address"].endswith("?hour=8&zone=Asia%2FKolkata&lang=de")
    assert len(page.context["zones"]) < 50
    feed = Client().get(page.context["address"]).text
    assert (f"DTSTART:{NOON:%Y%m%d}T023000Z" in feed, "daily #" in feed) == (True, False)
    assert "daily #" in Client().get("/reminder.ics", query | {"lang": "xx"}).text


def test_every_offered_zone_makes_a_link(client):
    for zone, _label in client.get("/reminder/").context["zones"]:
        assert client.get("/reminder/", {"hour": 8, "zone": zone}).context["chosen"]["zone"] == zone


def test_the_calendar_numbers_its_events_by_the_sites_day(client, settings):
    settings.TIME_ZONE = "America/Los_Angeles"
    make_daily(today())
    events = re.findall(r"DTSTART:(\w+).*?#(\d+)", client.get("/reminder.ics?hour=19").text, re.S)
    assert events[0] == ("20410305T030000Z", "1")
