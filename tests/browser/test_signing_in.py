"""Passkeys in Chromium's virtual authenticator, an app, and a real provider on loopback."""

import time

import pytest
from allauth.mfa.models import Authenticator
from playwright.sync_api import expect

from accounts.models import User
from game.play.models import Game
from tests.accounts.pages import PASSWORD
from tests.accounts.ways_in import code_of, provider, provider_server  # noqa: F401
from tests.browser.test_accounts import follow, press
from tests.helpers import make_daily

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def arrive(phone, check_accessibility):
    def arrive(heading):
        expect(phone.get_by_role("heading", level=1)).to_have_text(heading)
        phone.wait_for_load_state()
        check_accessibility(phone)
        assert phone.evaluate("document.documentElement.scrollWidth") <= 360

    return arrive


def plug_in(page, *, can_verify=True):
    """A phone's own authenticator, or else a plain security key."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("WebAuthn.enable")
    options = {
        "protocol": "ctap2",
        "transport": "internal" if can_verify else "usb",
        **dict.fromkeys(["hasResidentKey", "hasUserVerification", "isUserVerified"], can_verify),
    }
    devtools.send("WebAuthn.addVirtualAuthenticator", {"options": options})


def give_password(page, then):
    page.goto(f"/accounts/login/?next={then}")
    page.get_by_label("Name").fill("root")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in", exact=True).click()


def sign_out(page):
    page.goto("/accounts/")
    page.get_by_role("main").get_by_role("button", name="Sign out").click()
    expect(page.get_by_text("Signed out.")).to_be_attached()


def play_as_guest(page):
    page.goto("/accounts/login/")
    return page.evaluate("""async () => {
        const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
        const reply = await fetch("/api/v1/games/", {
            method: "POST",
            headers: {"Content-Type": "application/json", "X-CSRFToken": token},
            body: JSON.stringify({level: "classic", daily: "today"}),
        });
        return (await reply.json()).id;
    }""")


@pytest.fixture
def root():
    make_daily()
    return User.objects.create_superuser("root", password=PASSWORD)


def test_a_passkey_signs_in_alone_and_brings_the_guests_game(phone, root, arrive):
    plug_in(phone)
    give_password(phone, "/accounts/factors/")
    follow(phone, "Add a passkey")
    arrive("Add a passkey")
    phone.get_by_label("Name of this passkey").fill("<b>" + "W" * 37)
    press(phone, "Create the passkey")
    arrive("Recovery codes")
    follow(phone, "I have saved them")
    arrive("Passkeys and authenticator app")
    follow(phone, "Add a passkey")
    press(phone, "Create the passkey")
    expect(phone.get_by_role("alert")).to_contain_text("already has a passkey")

    sign_out(phone)
    game = play_as_guest(phone)
    phone.goto("/admin/")
    press(phone, "Sign in with a passkey")
    expect(phone).to_have_url("/admin/")
    assert Game.objects.get(pk=game).player.user == root

    phone.goto("/accounts/factors/")
    follow(phone, "Remove <b>W")
    press(phone, "Remove it")
    expect(phone.get_by_role("status")).to_contain_text("no longer signs you in")
    assert not Authenticator.objects.exists()
    sign_out(phone)
    phone.goto("/accounts/login/")
    press(phone, "Sign in with a passkey")
    expect(phone.get_by_role("status")).to_contain_text("not accepted")


def test_a_security_key_without_a_pin_is_only_a_second_step(phone, root, arrive):
    plug_in(phone, can_verify=False)
    give_password(phone, "/accounts/factors/passkeys/add/")
    press(phone, "Create the passkey")
    expect(phone).to_have_url("/accounts/factors/codes/")
    sign_out(phone)
    phone.goto("/accounts/login/")
    press(phone, "Sign in with a passkey")
    expect(phone.get_by_role("alert")).to_contain_text("No passkey was given")
    give_password(phone, "/admin/")
    arrive("One more step")
    press(phone, "Use my passkey")
    expect(phone).to_have_url("/admin/")


def tap_twice(page, name):
    """The second tap comes while the first waits for its reply. Gives the posts that are made."""
    posts = []

    def delay(route):
        if route.request.method != "POST":
            return route.fallback()
        posts.append(route.request)
        time.sleep(1.5)
        route.fallback()

    page.route("**/accounts/**", delay)
    page.get_by_role("button", name=name).evaluate(
        "button => [0, 700].forEach(ms => setTimeout(() => button.click(), ms))"
    )
    return posts


def test_a_second_tap_neither_replaces_a_passkey_nor_loses_a_sign_in(phone, root):
    plug_in(phone)
    give_password(phone, "/accounts/factors/passkeys/add/")
    expect(phone.locator(".recovery-codes li")).to_have_count(10)
    shown = phone.locator(".recovery-codes li").all_inner_texts()
    posts = tap_twice(phone, "Create the passkey")
    expect(phone).to_have_url("/accounts/factors/codes/")
    expect(phone.locator(".recovery-codes li")).to_have_text(shown)
    assert len(posts) == 1
    phone.unroute_all()

    sign_out(phone)
    game = play_as_guest(phone)
    phone.goto("/accounts/login/?next=/accounts/")
    posts = tap_twice(phone, "Sign in with a passkey")
    expect(phone.get_by_role("heading", level=1)).to_have_text("root")
    assert len(posts) == 1
    assert Game.objects.get(pk=game).player.user == root


def test_an_app_works_without_a_script(open_page, root):
    page = open_page(java_script_enabled=False)
    give_password(page, "/accounts/factors/app/add/")
    secret = page.locator(".secret").inner_text()
    page.get_by_role("textbox", name="Code").fill(code_of(secret))
    press(page, "Add the app")
    expect(page).to_have_url("/accounts/factors/codes/")
    sign_out(page)
    give_password(page, "/admin/")
    page.get_by_label("Code").fill(code_of(secret))
    press(page, "Sign in")
    expect(page).to_have_url("/admin/")


@pytest.mark.usefixtures("provider", "root")
def test_signing_up_through_the_provider(phone, arrive, live_server, settings):
    settings.PUBLIC_URL = live_server.url
    # The provider's page would fetch a stylesheet from the internet.
    ours = (live_server.url, settings.OIDC_ISSUER)
    phone.route(lambda url: not url.startswith(ours), lambda route: route.abort())
    game = play_as_guest(phone)
    phone.goto("/accounts/login/?next=/accounts/")
    arrive("Welcome back")
    press(phone, "Continue with Acme")
    phone.get_by_placeholder("sub").fill("b-1")
    press(phone, "Authorize")
    arrive("Choose your name")
    phone.get_by_label("Name").fill("Bea")
    press(phone, "Sign up")
    arrive("Bea")
    assert Game.objects.get(pk=game).player.user.username == "Bea"
    for page, heading in {
        "oidc": "Acme",
        "name": "Your name",
        "confirm": "Confirm that it is you",
        "factors/app/add": "Add an authenticator app",
    }.items():
        phone.goto(f"/accounts/{page}/")
        arrive(heading)
