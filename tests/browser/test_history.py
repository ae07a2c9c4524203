import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from game.deals.models import Deal
from game.history.sharing import share_text
from game.play.exposures import record_exposure
from game.play.games import practise_deal
from game.play.models import Exposure
from tests.helpers import NOON, make_daily, make_deal, make_player, play_daily, run


@pytest.fixture
def game(live_server, settings):
    settings.PUBLIC_URL = live_server.url
    deal = make_deal(use=Deal.Use.PRACTICE)
    return run(practise_deal(make_player("sender"), deal), *deal.solution[:48])


def test_every_page_passes_axe_and_fits_a_phone(
    phone, game, sign_in, check_accessibility, time_machine
):
    time_machine.move_to(NOON)
    make_daily(NOON.date() - timedelta(days=2))
    helped = play_daily(game.player, make_daily(), 50)
    record_exposure(helped, Exposure.Kind.STAFF)
    run(helped, helped.deal.solution[2])
    sign_in(phone, game.player.user)
    guides = ["/how-to-play/", "/tips/", "/questions/", "/no-such-page/"]
    records = ["/archive/", "/bests/", "/games/", f"/games/{helped.id}/share/"]
    records.append(f"/deals/{game.deal.code}/{game.share_code}/")
    for path in guides + records:
        phone.goto(path)
        assert phone.evaluate("document.documentElement.scrollWidth") == 360, path
        check_accessibility(phone)


def test_back_shows_saved_games_as_they_now_are_and_one_can_be_removed(phone, game, sign_in):
    sign_in(phone, game.player.user)
    phone.goto("/games/")
    phone.get_by_role("link", name="4 piles").click()
    run(game, game.deal.solution[48])
    phone.go_back()
    expect(phone.locator(".saved")).to_contain_text("3 piles")
    phone.get_by_label("Remove this game").click()
    phone.get_by_role("button", name="Remove").dblclick()
    expect(phone.get_by_text("Nothing to pick up")).to_be_visible()


@pytest.fixture
def won(transactional_db):
    return play_daily(make_player("winner"), make_daily(), 1)


def test_a_phone_shares_through_its_share_sheet(phone, won, sign_in):
    phone.add_init_script("navigator.share = async ({text}) => { window.shared = text }")
    sign_in(phone, won.player.user)
    phone.goto(f"/games/{won.id}/")
    phone.get_by_role("button", name="Share").tap()
    assert phone.evaluate("window.shared") == share_text(won, 1)


def test_a_desktop_copies_the_text(open_page, won, sign_in):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    sign_in(page, won.player.user)
    page.goto(f"/games/{won.id}/")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == share_text(won, 1)


def test_without_a_clipboard_the_text_is_selected(desktop, won, sign_in):
    desktop.add_init_script("delete Navigator.prototype.clipboard")
    sign_in(desktop, won.player.user)
    desktop.goto(f"/games/{won.id}/")
    desktop.get_by_role("button", name="Share").click()
    expect(desktop.get_by_text("The text is selected")).to_be_visible()
    assert desktop.evaluate("getSelection().toString()") == share_text(won, 1)


@pytest.mark.parametrize(
    ("now", "left", "local_time"),
    [
        # 01:00 in New York, an hour before the clocks go forward, and before they go back.
        (datetime(2041, 3, 10, 6, tzinfo=UTC), "17:5", "8:00"),
        (datetime(2041, 11, 3, 5, tzinfo=UTC), "18:5", "7:00"),
    ],
)
def test_the_countdown_is_right_when_the_clocks_change_and_the_device_is_years_out(
    open_page, time_machine, now, left, local_time
):
    time_machine.move_to(now, tick=False)
    page = open_page(timezone_id="America/New_York", locale="en-US")
    page.clock.set_system_time(datetime(2050, 7, 1, 15, tzinfo=UTC))
    page.goto("/questions/")
    expect(page.get_by_role("timer")).to_have_text(re.compile(rf"^{left}\d:\d\d$"))
    expect(page.locator(".countdown")).to_contain_text(re.compile(rf"{local_time}\sPM your time"))


def test_only_the_servers_midnight_brings_the_offer(desktop, time_machine, check_accessibility):
    time_machine.move_to(NOON, tick=False)
    desktop.clock.install()
    desktop.goto("/archive/")
    timer, offer = desktop.get_by_role("timer"), desktop.get_by_role("link", name="Play it")
    expect(timer).to_have_text(re.compile("^11:5"))

    time_machine.shift(timedelta(hours=1))
    desktop.clock.set_system_time(datetime(2050, 7, 1, tzinfo=UTC))
    expect(timer).to_have_text(re.compile("^10:5"))
    expect(offer).to_be_hidden()

    time_machine.shift(timedelta(hours=19))
    desktop.clock.fast_forward("19:00:00")
    expect(offer).to_have_attribute("href", "/daily/today/classic/")
    expect(timer).to_have_text(re.compile("^15:5"))
    check_accessibility(desktop)
    desktop.get_by_role("button", name="Not now").click()
    expect(offer).to_be_hidden()
