import pytest
from playwright.sync_api import expect

from accordion_site.accounts.models import User
from tests.helpers import make_daily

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


def test_the_api_reference_makes_a_real_call_under_the_csp(desktop, check_accessibility):
    make_daily()
    desktop.goto("/api/docs/")
    start = desktop.locator("#operations-games-start_game")
    expect(start).to_be_visible()
    check_accessibility(desktop)
    start.click()
    press(start, "Try it out")
    start.locator("textarea").fill('{"level": "classic", "daily": "today"}')
    press(start, "Execute")
    expect(start.locator(".live-responses-table")).to_contain_text('"ranked": true')
