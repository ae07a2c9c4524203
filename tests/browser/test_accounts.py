import time
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from accounts.adapter import Adapter
from accounts.credentials import create_token
from accounts.models import Group, User
from game.deals.days import today
from game.deals.models import Daily
from game.play.models import Game
from game.races import public, rounds
from game.rules import DAILY_LEVELS, Level
from tests.helpers import make_daily, make_player
from tests.races.builders import stock_deals
from tests.runs.builders import stock_rows

pytestmark = pytest.mark.django_db(transaction=True)
PASSWORD = "seven of clubs"


def press(page, name):
    page.get_by_role("button", name=name).click()


def follow(page, name):
    page.get_by_role("main").get_by_role("link", name=name).click()


def test_signing_up_making_a_token_and_leaving(phone, check_accessibility):
    def arrive(heading):
        expect(phone.get_by_role("heading", level=1)).to_have_text(heading)
        phone.wait_for_load_state()
        check_accessibility(phone)
        assert phone.evaluate("document.documentElement.scrollWidth") <= 360

    User.objects.create_user("Bill")
    phone.goto("/accounts/login/?next=/accounts/")
    arrive("Welcome back")
    follow(phone, "Sign up")
    arrive("Take a seat")
    phone.get_by_label("Name").fill("BiII")
    phone.get_by_label("Password").fill(PASSWORD)
    press(phone, "Show")
    expect(phone.get_by_label("Password")).to_have_attribute("type", "text")
    press(phone, "Sign up")
    expect(phone.get_by_role("alert")).to_contain_text("looks like it")
    arrive("Take a seat")

    phone.get_by_label("Name").fill("W" * 30)
    phone.get_by_label("Password").fill(PASSWORD)
    press(phone, "Sign up")
    arrive("W" * 30)
    follow(phone, "API tokens")
    press(phone, "Create a token")
    expect(phone.get_by_role("status")).to_contain_text("Copy your new token")
    arrive("API tokens")

    phone.goto("/privacy/")
    arrive("Privacy")
    with phone.expect_download() as download:
        follow(phone, "Download my data")
    assert "W" * 30 in download.value.path().read_text()
    follow(phone, "Delete my account")
    arrive("Delete your account?")
    phone.get_by_label("Your password").fill(PASSWORD)
    press(phone, "Delete my account")
    arrive("You are a guest")
    assert User.objects.get().username == "Bill"


# Each of these needs what one before it has made. The other calls need only a game.
IN_ORDER = """
    start_puzzle get_puzzle give_up_puzzle create_race get_race join_race start_round give_up_round
    end_round leave_race race_now race_simulated_rival create_challenge get_challenge
    start_challenge start_run get_run skip_row
""".split()  # noqa: SIM905


def turn_of(element_id):
    call = element_id.split("-")[-1]
    return IN_ORDER.index(call) if call in IN_ORDER else -2 if call == "start_game" else -1


@pytest.mark.slow
def test_every_example_on_the_api_page_works_with_a_token(
    desktop, check_accessibility, monkeypatch
):
    monkeypatch.setattr(rounds, "COUNTDOWN", timedelta(0))
    monkeypatch.setattr(public, "ALONE", timedelta(0))
    ann = make_player("ann").user
    make_daily(seed=1), stock_rows()
    for level in (Level.SPRINT, *DAILY_LEVELS):
        stock_deals(6, level)
    desktop.goto("/api/docs/")
    expect(desktop.locator("#operations-games-start_game")).to_be_visible()
    check_accessibility(desktop)
    desktop.locator(".auth-wrapper button").click()
    token = desktop.locator(".auth-container", has_text="token").first
    token.get_by_role("textbox").fill(create_token(ann))
    token.get_by_text("Authorize", exact=True).click()
    token.get_by_text("Close").click()

    statuses = {}
    calls = [call.get_attribute("id") for call in desktop.locator(".opblock").all()]
    for name in sorted(calls, key=turn_of):
        call = desktop.locator(f"#{name}")
        call.locator(".opblock-summary-control").click()
        press(call, "Try it out")
        with desktop.expect_response("**/api/v1/**") as reply:
            press(call, "Execute")
        statuses[name.split("-")[-1]] = reply.value.status
        expect(call.locator(".live-responses-table")).to_contain_text(str(reply.value.status))
    # The solver is silent on an open daily.
    assert statuses.pop("review") == 403
    # No review has found a mistake yet.
    assert statuses.pop("start_mistake") == 404
    assert statuses == dict.fromkeys(statuses, 200)
    daily_game = Game.objects.filter(deal__contest__kind="daily")
    assert daily_game.values_list("player__user", "version").get() == (ann.pk, 4)


def test_words_typed_before_the_session_ended_are_back_in_their_form(phone, check_accessibility):
    def sign_in():
        phone.get_by_label("Name").fill("ann")
        phone.get_by_label("Password").fill(PASSWORD)
        phone.get_by_role("button", name="Sign in", exact=True).click()

    User.objects.create_superuser("ann", password=PASSWORD)
    phone.goto(f"/admin/calendar/{make_daily(today() + timedelta(days=2)).date}/classic/")
    sign_in()
    phone.get_by_label("Title").fill("Fête")
    Session.objects.all().delete()
    press(phone, "Save")
    expect(phone.get_by_role("status")).to_contain_text("You were signed out")
    sign_in()
    expect(phone.get_by_label("Title")).to_have_value("Fête")
    check_accessibility(phone)
    with phone.expect_navigation():
        press(phone, "Save")
    assert Daily.objects.get().title == "Fête"


def test_a_second_tap_on_sign_up_while_the_first_is_running_sends_nothing(phone, monkeypatch):
    login, sent = Adapter.login, []

    def log_in_slowly(*arguments):
        time.sleep(1)
        login(*arguments)

    monkeypatch.setattr(Adapter, "login", log_in_slowly)
    phone.on("request", lambda request: sent.append(request.method))
    phone.goto("/accounts/signup/?next=/accounts/")
    phone.get_by_label("Name").fill("ann")
    phone.get_by_label("Password").fill(PASSWORD)
    phone.get_by_role("button", name="Sign up").evaluate(
        "button => { button.click(); setTimeout(() => button.click(), 350); }"
    )
    expect(phone.get_by_role("heading", level=1)).to_have_text("ann")
    assert (User.objects.count(), sent.count("POST")) == (1, 1)


def test_going_back_to_a_form_and_sending_it_again_is_meant(phone, sign_in):
    sign_in(phone, User.objects.create_user("ann"))
    phone.goto("/groups/")
    for _ in range(2):
        phone.get_by_role("textbox").fill("Aces")
        with phone.expect_navigation():
            phone.get_by_role("textbox").press("Enter")
        phone.go_back()
    assert Group.objects.count() == 2


def test_what_was_typed_is_not_shown_to_whoever_else_signs_in(phone, sign_in):
    sign_in(phone, User.objects.create_user("ann"))
    User.objects.create_user("bob", password=PASSWORD)
    phone.goto("/groups/")
    phone.get_by_role("textbox").fill("Private words")
    Session.objects.all().delete()
    phone.get_by_role("textbox").press("Enter")
    phone.locator("[name=login]").fill("bob")
    phone.get_by_label("Password").fill(PASSWORD)
    phone.get_by_label("Password").press("Enter")
    phone.wait_for_url("**/groups/")
    expect(phone.get_by_role("textbox")).to_have_value("")
