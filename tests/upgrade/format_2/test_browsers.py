"""What the release left in people's browsers, opened in Chromium."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import open_page  # noqa: F401
from tests.upgrade.format_2.released import FORMAT_2, SITE, visitor
from tests.upgrade.releases import connected_to, create_database


@pytest.fixture
def open_old_page(live_server, servers, upgraded_database, clock, open_page):  # noqa: F811
    """The server's threads cannot share a test's transaction, so they get a copy to commit to."""
    copy, pages = f"copy_{uuid4().hex}", []
    create_database(servers, copy, template=upgraded_database)

    def open_old_page(cookies=None, storage=None):
        state = {"origin": live_server.url, "localStorage": as_list(storage)}
        page = open_page(storage_state={"cookies": [], "origins": [state]})
        page.context.add_cookies([each | {"url": live_server.url} for each in as_list(cookies)])
        page.clock.set_fixed_time(FORMAT_2.now)
        pages.append(page)
        return page

    with connected_to(copy):
        yield open_old_page
        for page in pages:
            page.close()


def as_list(values):
    return [{"name": name, "value": value} for name, value in (values or {}).items()]


@pytest.mark.parametrize("left", SITE["browsers"].values(), ids=SITE["browsers"])
def test_moves_that_waited_in_a_browser_are_saved(open_old_page, left):
    page = open_old_page(left["cookies"], left["storage"])
    page.goto(left["path"])
    expect(page.locator("[name=version]")).to_have_value(str(len(left["moves"])))
    client = visitor("anyone")
    client.cookies.load({each["name"]: each["value"] for each in page.context.cookies()})
    (game,) = client.get("/api/v1/games/").json()["results"]
    assert client.get(f"/api/v1/games/{game['id']}/").json()["moves"] == left["moves"]


def test_an_old_passkey_signs_in(open_old_page):
    page = open_old_page()
    devtools = page.context.new_cdp_session(page)
    devtools.send("WebAuthn.enable")
    abilities = dict.fromkeys(["hasResidentKey", "hasUserVerification", "isUserVerified"], True)
    options = {"protocol": "ctap2", "transport": "internal", **abilities}
    device = devtools.send("WebAuthn.addVirtualAuthenticator", {"options": options})
    devtools.send("WebAuthn.addCredential", device | {"credential": SITE["passkey"]})
    page.goto("/accounts/login/?next=/accounts/name/")
    page.get_by_role("button", name="Sign in with a passkey").click()
    expect(page).to_have_url("/accounts/name/")
    assert page.request.get("/accounts/data/").json()["account"]["name"] == "passkey"


@pytest.mark.parametrize("left", SITE["browsers"].values(), ids=SITE["browsers"])
def test_any_page_sends_the_moves_that_waited(open_old_page, left):
    page = open_old_page(left["cookies"], left["storage"])
    page.goto("/about/")
    page.wait_for_function("() => !Object.keys(localStorage).join().includes('command')")
    (game,) = page.request.get("/api/v1/games/").json()["results"]
    assert page.request.get(f"/api/v1/games/{game['id']}/").json()["moves"] == left["moves"]
