"""Races that run themselves, and those that come back every week."""

from datetime import UTC, datetime, time, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import groups
from common import outbox
from game.races import challenges, lobbies, reminders, signals, tasks
from game.races.models import PAUSE, Challenge, Race, Racer, Spare, Weekly
from game.races.standings import standings_of
from tests.common.web_service import web_service  # noqa: F401
from tests.helpers import at_once, run
from tests.push.browsers import Browser
from tests.races.builders import (
    accounts,
    call,
    client_of,
    fold,
    fresh,
    press,
    stay,
    stock_deals,
    weekly_for,
)
from tests.races.test_groups import group_of

HOUR = timedelta(hours=1)


@pytest.fixture
def heard():
    sent, names = [], ["event_opened", "race_settled", "challenge_settled"]

    def hear(signal, **kwargs):
        sent.extend(name for name in names if getattr(signals, name) is signal)

    for name in names:
        getattr(signals, name).connect(hear)
    yield sent
    for name in names:
        getattr(signals, name).disconnect(hear)


def work():
    for _ in range(2):
        tasks.run_events(), tasks.settle_races()


def event(maker, *others, rounds=1):
    stock_deals(rounds)
    rules = {"level": "sprint", "rounds": rounds, "seconds": 120, "title": "Lunch, at last"}
    race = lobbies.create_race(maker, starts_at=timezone.now() + HOUR, **rules)
    for player in others:
        lobbies.join_race(race, player)
    return race


def form(**changes):
    day = timezone.now().date() + timedelta(days=2)
    usual = {"title": "Friday", "day": day, "time": "12:30", "zone": "Asia/Calcutta"}
    return usual | {"level": "sprint", "rounds": 1, "seconds": 120, "hours": 24} | changes


def test_an_event_runs_with_no_host_and_no_worker(commits, clock):
    stock_deals(2)
    starts_at, (bob,) = timezone.now() + HOUR, accounts("bob")
    body = {"title": " Lunch\n race ", "starts_at": starts_at.isoformat(), "rounds": 2}
    made, client = call(Client(), "races", name="Mia", **body).json(), client_of(bob)
    path, race = f"races/{made['code']}", Race.objects.get()
    assert (made["title"], made["state"], made["hosting"]) == ("Lunch race", "lobby", True)
    call(client, f"{path}/join")

    def at(moment):
        clock.move_to(moment, tick=False)
        return client.get(f"/api/v1/{path}/").json()

    assert at(starts_at - timedelta(seconds=6))["state"] == "lobby"
    assert call(client, f"{path}/start").status_code == 403
    for number in (1, 2):
        counting = at(starts_at - timedelta(seconds=4))
        assert (counting["state"], counting["round"]) == ("countdown", number)
        assert datetime.fromisoformat(counting["opens_at"]) == starts_at
        assert at(starts_at + timedelta(seconds=9))["game"]
        fold(race, bob, 1)
        starts_at = timezone.now() + PAUSE
    assert at(starts_at + 48 * HOUR)["state"] == "finished"


@pytest.mark.parametrize("ahead", [-HOUR, timedelta(days=400)])
def test_a_start_must_be_in_the_coming_year(db, client, ahead):
    starts_at = (timezone.now() + ahead).isoformat()
    assert call(client, "races", name="Mia", starts_at=starts_at).status_code == 400


def test_an_event_is_announced_and_settled_once_without_those_who_never_came(commits, clock, heard):
    ann, bob, _ = players = accounts("ann bob cy")
    race = event(*players)
    work()
    assert heard == []
    clock.shift(HOUR - timedelta(minutes=9))
    work()
    assert heard == ["event_opened"]
    clock.move_to(race.starts_at, tick=False)
    stay(race, ann, bob), work()
    clock.shift(10)
    fold(race, bob, 1), fold(race, ann, 1), work()
    assert heard == ["event_opened", "race_settled"]
    assert [each.name for each in standings_of(fresh(race))] == ["ann", "bob"]


def test_an_organiser_who_never_came_is_nobody_to_have_beaten(commits, clock):
    ann, bob = players = accounts("ann bob")
    race = event(*players)
    clock.move_to(race.starts_at, tick=False)
    stay(race, bob), work()
    clock.shift(10)
    fold(race, bob, 1), work()
    assert [(each.name, each.racer.place) for each in standings_of(fresh(race))] == [("bob", None)]
    assert lobbies.open_rematch(race, ann)


def test_an_event_that_nobody_came_to_leaves_nothing_behind(db, clock, client):
    race = event(*accounts("ann bob"))
    for wait in (HOUR, timedelta(minutes=11)):
        assert fresh(race).state == "lobby"
        clock.shift(wait), work()
    assert (Race.objects.count(), Racer.objects.count(), Spare.objects.count()) == (0, 0, 1)
    assert "nobody came" in client.get(race.invitation).text


def test_an_event_that_was_due_in_an_outage_does_not_start_hours_late(db, clock, heard):
    (ann,) = accounts("ann")
    race = event(ann)
    clock.shift(4 * HOUR)
    assert client_of(ann).get(race.invitation).status_code == 404
    work()
    assert heard == []


def test_an_event_that_everyone_has_left_ends_with_the_rounds_that_were_played(db, clock):
    (ann,) = accounts("ann")
    race = event(ann, rounds=3)
    clock.shift(HOUR)
    stay(race, ann), work()
    clock.shift(HOUR), work()
    assert (fresh(race).state, fresh(race).round_number) == ("finished", 1)


def test_an_event_next_month_is_no_idle_lobby(db, clock):
    race = lobbies.create_race(
        *accounts("ann"),
        level="sprint",
        rounds=1,
        seconds=60,
        starts_at=timezone.now() + 720 * HOUR,
    )
    clock.shift(48 * HOUR)
    tasks.clear_abandoned()
    assert fresh(race)


def test_only_its_organiser_calls_an_event_off(db, clock):
    ann, bob = accounts("ann bob")
    race = event(ann, bob)
    clock.shift(600)
    assert "Only the host" in press(client_of(bob), race, "cancel").text
    press(client_of(ann), race, "cancel")
    assert fresh(race) is None


def test_a_guest_schedules_a_race_in_their_own_zone_and_gets_its_calendar_file(db, client):
    race = client.post("/races/schedule/", form(title="Tea; cake"), follow=True).context["race"]
    file = client.get(f"/races/{race.code}/event.ics").text
    assert f"DTSTART:{form()['day']:%Y%m%d}T070000Z\r\n" in file
    assert "SUMMARY:Tea\\; cake\r\n" in file
    assert race.invitation in file.replace("\r\n ", "")


@pytest.mark.parametrize(
    "fault",
    [{"title": "\u202e"}, {"zone": "../x"}, {"day": "0001-01-01"}, {"day": "9999-12-31"}],
)
def test_a_faulty_event_is_refused_and_the_form_keeps_its_words(db, client, fault):
    page = client.post("/races/schedule/", form(**fault))
    assert (page.status_code, Race.objects.count()) == (400, 0)
    assert 'value="12:30"' in page.text


@pytest.mark.parametrize("weekly", ["", "race"])
def test_only_the_sites_owner_lists_an_event(db, client, weekly):
    ann, owner = accounts("ann owner")
    owner.user.is_superuser = True
    owner.user.save()
    asked = form(group="everyone", weekly=weekly)
    assert client_of(ann).post("/races/schedule/", asked).status_code == 403
    client_of(owner).post("/races/schedule/", asked)
    race = Race.objects.get()
    assert race.get_absolute_url() in client.get("/races/").text
    assert client.post(race.get_absolute_url(), {"name": "Gus"}).status_code == 302


def test_only_a_groups_owner_repeats_and_stops_an_event(db, client):
    ann, bob = accounts("ann bob")
    group = group_of(ann, bob)
    asked = form(group=group.code, weekly="race")
    assert client_of(bob).post("/races/schedule/", asked).status_code == 403
    assert "Friday" in client_of(ann).post("/races/schedule/", asked, follow=True).text
    assert "Friday" not in client.get("/races/").text
    stop = f"/races/weekly/{Weekly.objects.get().pk}/stop/"
    assert client_of(bob).post(stop).status_code == 403
    client_of(ann).post(stop)
    assert (Weekly.objects.count(), Race.objects.count()) == (0, 0)


@pytest.mark.parametrize(
    ("at", "after", "starts"),
    [
        (time(12, 30), "2027-03-20", ["03-21 11:30", "03-28 10:30", "04-04 10:30"]),
        (time(2, 30), "2027-03-20", ["03-21 01:30", "03-28 01:30", "04-04 00:30"]),
        (time(2, 30), "2027-10-23", ["10-24 00:30", "10-31 00:30", "11-07 01:30"]),
    ],
)
def test_a_weekly_time_holds_across_a_change_of_clocks(at, after, starts):
    weekly = Weekly(weekday=6, time=at, zone="Europe/Berlin")
    moment = datetime.fromisoformat(after).replace(tzinfo=UTC)
    assert [f"{(moment := weekly.first_after(moment)):%m-%d %H:%M}" for _ in starts] == starts


def test_two_workers_make_one_race_a_week_and_none_for_the_weeks_of_an_outage(
    transactional_db, clock
):
    (ann,) = accounts("ann")
    weekly = weekly_for(ann, group_of(ann).code)
    clock.move_to(weekly.next_at + timedelta(weeks=3, hours=2), tick=False)
    at_once(tasks.run_events, tasks.run_events)
    assert Race.objects.get().starts_at == weekly.next_at + timedelta(weeks=4)
    file = client_of(ann).get(f"/races/weekly/{weekly.pk}/events.ics").text
    assert file.count("BEGIN:VEVENT") == reminders.WEEKS_AHEAD
    assert f"DTSTART:{weekly.next_at + timedelta(weeks=4):%Y%m%dT%H%M%SZ}" in file


def test_a_weekly_challenge_opens_on_time_and_stays_only_if_someone_played(db, clock, heard):
    (ann,) = accounts("ann")
    stock_deals(1)
    first = weekly_for(ann, group_of(ann).code, "challenge").next_at

    def at(**later):
        clock.move_to(first + timedelta(**later), tick=False), work()
        return list(Challenge.objects.all())

    assert at(seconds=-1) == []
    assert at(seconds=2)[0].closes_at == first + 24 * HOUR
    assert at(days=1) == at(weeks=1, hours=3) == []
    (challenge,) = at(weeks=2)
    run(challenges.start_challenge(challenge, ann), challenge.deal.solution[0])
    assert at(weeks=2, days=1) == [challenge]
    assert heard == ["event_opened", "event_opened", "challenge_settled"]


def test_a_deleted_groups_event_does_not_repeat(db):
    (ann,) = accounts("ann")
    group = group_of(ann)
    weekly_for(ann, group.code)
    groups.delete_group(ann.user, group.code)
    assert not Weekly.objects.exists()


def test_a_push_comes_once_five_minutes_before_if_asked_for(db, clock, web_service):  # noqa: F811
    ann, bob = accounts("ann bob")
    race, client = event(ann, bob), client_of(bob)
    silent, phone = Browser(web_service).subscribe(ann), Browser(web_service)
    client.post(f"/races/{race.code}/do/", {"do": "remind", **phone.details})
    # Turning off the daily reminder leaves this one on.
    client.post("/reminder/")
    counts = []
    for minutes in (54, 1, 1):
        clock.shift(60 * minutes), work(), outbox.send_waiting()
        counts.append(len(phone.notifications))
    assert (counts, silent.notifications) == ([0, 1, 1], [])
    (shown,) = phone.notifications
    assert (shown["title"], shown["path"]) == ("Lunch, at last", race.invitation)
