"""The puzzle of the day, and the public API, in a page from another site."""

import pytest
from playwright.sync_api import expect

from game.deals.days import today
from game.featured.puzzles import add_featured
from game.play.models import Player
from tests.browser.conftest import PHONE
from tests.featured.builders import make_featured
from tests.featured.other_site import line_to_paste, other_site
from tests.helpers import make_daily
from tests.leaderboard.builders import account, score

FITS = "e => e.scrollWidth <= innerWidth && e.scrollHeight <= innerHeight && innerWidth"


@pytest.fixture
def host(live_server, settings):
    settings.PUBLIC_URL = live_server.url
    with other_site(line_to_paste()) as address:
        yield address


def pile(frame, card):
    return frame.locator(f'[data-top="{card}"]')


def test_the_longest_row_is_played_at_300_pixels_and_leads_to_the_daily(open_page, host):
    deal, page = make_featured(size=18).deal, open_page(**PHONE, locale="de", color_scheme="dark")
    make_daily()
    replies = []
    page.on("response", lambda reply: replies.append(reply))
    page.goto(host, wait_until="networkidle")
    frame = page.frame_locator("iframe")
    root = frame.locator("html")
    expect(root).to_have_attribute("lang", "de")
    expect(frame.locator("body")).to_have_css("background-color", "rgb(16, 25, 27)")
    assert root.evaluate(FITS) == 300
    # Before compression, which only makes it smaller.
    assert 20_000 < sum(len(reply.body()) for reply in replies) < 50_000

    asked = len(replies)
    for card in (card for move in deal.solution for card in move):
        pile(frame, card).tap()
    expect(frame.locator('[data-when="won"]').first).to_be_visible()
    assert len(replies) == asked
    assert root.evaluate("() => localStorage.length + sessionStorage.length") == 0
    assert not page.context.cookies()
    assert not Player.objects.exists()
    with page.expect_popup() as opened:
        frame.locator("#onward").tap()
    expect(opened.value.locator("#row .pile")).to_have_count(52)


def test_the_keyboard_gets_stuck_takes_back_and_restarts(desktop, check_accessibility):
    add_featured(today(), "2H 3H 9S 2C 5D", "3H>2H", 0.5)
    desktop.goto("/embed/")
    status = desktop.get_by_role("status")
    pile(desktop, "9S").press("Enter")
    expect(status).to_contain_text("matches neither", use_inner_text=True)
    pile(desktop, "3H").press("Enter")
    check_accessibility(desktop)
    pile(desktop, "2H").press("Enter")
    expect(status).to_contain_text("No moves are left", use_inner_text=True)
    expect(pile(desktop, "3H")).to_be_focused()
    desktop.get_by_role("button", name="Undo").press("Enter")
    expect(pile(desktop, "2H")).to_be_focused()
    pile(desktop, "2C").dblclick()
    expect(desktop.locator(".pile")).to_have_count(4)
    desktop.get_by_role("button", name="Restart").click()
    expect(desktop.locator(".pile")).to_have_count(5)


def test_another_site_reads_a_board_only_as_a_stranger(desktop, sign_in, host, live_server):
    score("ann", 3)
    sign_in(desktop, account("ann"))
    desktop.goto(host)

    def read(path, **options):
        script = "([url, options]) => fetch(url, options).then(r => r.json(), () => 'refused')"
        return desktop.evaluate(script, [f"{live_server.url}/api/v1/{path}/", options])

    board = read("leaderboards/today/classic")
    assert (board["results"][0]["name"], board["you"]) == ("ann", None)
    assert read("leaderboards/today/classic", credentials="include") == "refused"
    assert read("leaderboards/today/classic", headers={"Authorization": "Bearer a"}) == "refused"
    assert read("games") == "refused"
