"""Races as people play them: several browsers at once."""

import json
import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from game.races import challenges, public, rounds
from game.races.models import Race
from game.rules import Level
from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.table import Table
from tests.browser.test_reminder import PUSH_MANAGER
from tests.common.web_service import web_service  # noqa: F401
from tests.helpers import make_player
from tests.push.browsers import Browser
from tests.races.builders import fold, fresh, lobby, stock_deals


@pytest.fixture(autouse=True)
def short_countdown(monkeypatch):
    for module in (rounds, public):
        monkeypatch.setattr(module, "COUNTDOWN", timedelta(seconds=3))


class Seat(Table):
    """The table that the race has already brought the page to."""

    def __init__(self, page):
        self.page, self.is_touch = page, page.evaluate("navigator.maxTouchPoints > 0")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def heading(page):
    return page.get_by_role("heading", level=1)


def seated(page):
    expect(page.locator("#table.scripted")).to_be_visible()
    expect(page.locator("#race-countdown")).to_have_count(0)
    return Seat(page)


def give_up(page):
    page.locator("#give-up").click()
    page.get_by_role("dialog").get_by_role("button", name="Give up").click()


def lane(page, name):
    return page.locator(".lane", has_text=name).first.locator(".piles")


def check_that_the_ending_fits(page):
    sheet = page.locator("#ending .ending")
    assert len(sheet.inner_text().split()) <= 50
    expect(sheet).to_be_in_viewport(ratio=1)
    assert sheet.evaluate("sheet => sheet.scrollHeight <= sheet.clientHeight")


def test_three_browsers_run_a_whole_race(open_page, check_accessibility):
    stock_deals(2)
    host, zoe, max_ = open_page(**DESKTOP), open_page(**PHONE), open_page(**PHONE)
    host.goto("/races/")
    check_accessibility(host)
    host.get_by_label("Your nickname").fill("Hal")
    host.get_by_text("Level, rounds and time").click()
    host.get_by_label("Rounds").select_option("2")
    button(host, "Host a race").click()
    expect(heading(host)).to_have_text("Invite your rivals")
    race = Race.objects.get()

    zoe.goto("/races/")
    zoe.get_by_label("Have a code?").fill(race.code.lower())
    button(zoe, "Join").click()
    max_.goto(race.invitation)
    for page, name in ((zoe, "Zoë"), (max_, "Max")):
        page.get_by_label("Your nickname").fill(name)
        button(page, "Join the race").click()
        expect(heading(page)).to_have_text(f"You’re in, {name}")
    expect(host.locator("[data-racers] bdi")).to_have_text(["Hal", "Zoë", "Max"])
    check_accessibility(host)
    screen = host.context.new_page()
    screen.goto(f"/races/{race.code}/screen/")

    button(host, "Start the race").click()
    tables = [seated(page) for page in (host, zoe, max_)]
    line = fresh(race).current.deal.solution
    tables[1].play(*line[:4])
    for page in (screen, host, max_):
        expect(lane(page, "Zoë")).to_have_text("8")
    expect(screen.locator(".card")).to_have_count(0)
    check_accessibility(zoe)
    zoe.reload()
    seated(zoe).play(*line[4:])
    expect(host.locator("#race-speech")).to_have_text("Zoë is the first to win.")
    expect(zoe.locator("#ending .lane")).to_have_count(3)
    check_that_the_ending_fits(zoe)
    tables[2].play(*line[:2])
    expect(lane(screen, "Max")).to_have_text("10")
    give_up(max_), give_up(host)
    for page in (host, zoe, max_, screen):
        expect(heading(page)).to_have_text("After round 1 of 2")

    # Someone who is watching the replay is brought back for the next round.
    max_.get_by_role("link", name="Winner’s replay").click()
    expect(heading(max_)).to_have_text("How Zoë played")
    button(host, "Start round 2").click()
    seated(max_).play(*fresh(race).current.deal.solution)
    seated(zoe), seated(host)
    give_up(zoe), give_up(host)
    for page in (host, zoe, max_, screen):
        expect(heading(page)).to_have_text("Max wins!")
    expect(screen.locator(".race-podium bdi")).to_have_text(["Max", "Zoë"])
    check_accessibility(host)

    zoe.get_by_role("link", name="Winner’s replay").first.click()
    expect(heading(zoe)).to_have_text("How Max played")
    button(host, "Rematch").click()
    expect(heading(zoe)).to_have_text("You’re in, Zoë")
    expect(heading(screen)).to_have_text("Join the race")
    button(host, "Remove Max").click()
    expect(host.get_by_role("dialog")).to_contain_text("Remove Max from the race?")
    button(host, "Remove").click()
    expect(max_.get_by_role("alert")).to_have_text("The host has removed you from this race.")
    button(host, "Let Max back in").click()
    expect(screen.locator("[data-racers] bdi")).to_have_text(["Hal", "Zoë", "Max"])


def test_52_piles_fit_a_phone_and_a_dropped_connection_loses_nothing(open_page, sign_in):
    ann, *others = make_player("ann"), *(make_player() for _ in range(59))
    race = lobby(ann, *others, level=Level.CLASSIC)
    page = open_page(**PHONE | {"viewport": {"width": 360, "height": 560}})
    sign_in(page, ann.user)
    page.goto(race.invitation)
    rounds.start_round(race, ann)
    table = seated(page)
    last, dock = (page.locator(each).last.bounding_box() for each in ("#row .card", ".dock"))
    assert last["y"] + last["height"] <= dock["y"]
    assert dock["y"] + dock["height"] <= 560
    for piles, player in enumerate(others[:5], 30):
        fold(race, player, piles)

    page.context.set_offline(True)
    table.play(*fresh(race).current.deal.solution[:3])
    expect(page.locator("#race-offline")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("[name=version]")).to_have_value("3")
    expect(page.locator(".lane .rank")).to_have_text(["1", "5", "6", "7"])


def test_alone_one_races_a_simulated_rival_until_the_limit(phone, monkeypatch, check_accessibility):
    monkeypatch.setattr(public, "ALONE", timedelta(seconds=1))
    monkeypatch.setattr(public, "SECONDS", 2)
    stock_deals(1)
    phone.goto("/races/")
    button(phone, "Race now").click()
    expect(button(phone, "Gentle")).to_be_visible()
    check_accessibility(phone)
    button(phone, "Gentle").click()
    expect(phone.locator(".lane .name")).to_have_text(["You", "Simulated rival"])
    expect(button(phone, "Race again")).to_be_visible()


def test_a_challenge_from_its_link_to_its_results(phone, check_accessibility):
    stock_deals(1)
    challenge = challenges.create_challenge(make_player(), level="sprint", hours=1)
    phone.goto(challenge.get_absolute_url())
    check_accessibility(phone)
    phone.get_by_label("Your nickname").fill("Zoë")
    button(phone, "Start").click()
    seated(phone).play(*challenge.deal.solution)
    expect(phone.locator("#ending")).to_contain_text("You are 1st of 1.")
    check_that_the_ending_fits(phone)
    phone.get_by_role("link", name="See the results").click()
    expect(phone.locator("tr.you")).to_contain_text("Zoë")


def test_an_event_is_scheduled_in_the_readers_zone_and_starts_by_itself(
    open_page,
    web_service,  # noqa: F811
    check_accessibility,
):
    stock_deals(1)
    page = open_page(**PHONE, timezone_id="Asia/Calcutta", locale="en-GB")
    arguments = json.dumps([Browser(web_service).details, "granted"])
    page.add_init_script(f"({PUSH_MANAGER})(...{arguments})")
    page.goto("/races/")
    page.get_by_role("link", name="Schedule one for later").click()
    day = timezone.now().date() + timedelta(days=7)
    page.get_by_label("Title").fill("Lunch")
    page.get_by_label("Day").fill(str(day))
    page.get_by_label("Time", exact=True).fill("13:30")
    check_accessibility(page)
    button(page, "Schedule it").click()
    expect(page.locator("time")).to_have_text(re.compile(rf"{day:%a},? {day.day} \w+, 13:30"))
    assert f"{Race.objects.get().starts_at:%H:%M}" == "08:00"
    button(page, "Remind me 5 minutes before").click()
    expect(button(page, "Turn off the reminder")).to_be_visible()
    check_accessibility(page)

    Race.objects.update(starts_at=timezone.now() + timedelta(seconds=4))
    seated(page).play(*Race.objects.get().current.deal.solution)
    expect(heading(page)).to_contain_text("After round 1 of 3")
    expect(page.locator("[data-race-due]")).to_contain_text("Round 2 in 0:")


def test_the_big_screen_stays_awake_and_has_the_hosts_controls(desktop, sign_in):
    ann, bob = make_player("ann"), make_player("bob")
    race = lobby(ann, bob)
    sign_in(desktop, ann.user)
    desktop.add_init_script("navigator.wakeLock.request = async (kind) => (window.held = kind)")
    desktop.goto(f"/races/{race.code}/screen/")
    button(desktop, "Start, and only host").click()
    expect(desktop.locator(".lane .name")).to_have_text(["bob"])
    expect(desktop.locator("#race-countdown")).to_have_count(0)
    assert desktop.evaluate("window.held") == "screen"
    fold(race, bob, 5)
    button(desktop, "End the round").click()
    desktop.get_by_role("dialog").get_by_role("button", name="End the round").click()
    expect(heading(desktop)).to_have_text("bob wins!")


def test_giving_up_waits_for_the_moves_on_a_slow_line(desktop, sign_in, monkeypatch):
    monkeypatch.setattr(rounds, "COUNTDOWN", timedelta())
    ada = make_player("ada")
    race = rounds.start_round(lobby(ada, make_player("bea")), ada)
    sign_in(desktop, ada.user)
    desktop.goto(race.get_absolute_url())
    seat = seated(desktop)
    release = seat.hold_requests()
    deal = race.current.deal
    seat.play(*deal.solution[:-2])

    give_up(desktop)
    expect(desktop.locator("#race-do")).to_have_attribute("aria-busy", "true")
    with desktop.expect_navigation():
        release()

    assert ada.entries.get().piles == 3
