"""The site with a service worker, and then with no network."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from accordion_site.offline import views
from game.deals.models import Deal
from game.play.games import open_contest, practise_deal
from game.play.models import Game
from game.puzzles.models import Attempt, Puzzle
from game.rules import Level
from tests.browser.conftest import PHONE
from tests.browser.table import Table, piles_of
from tests.helpers import NOON, make_daily, make_deal, make_player, run
from tests.puzzles.builders import make_puzzle

STORED = """async () => {
    const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    const keys = await Promise.all(stores.map((store) => store.keys()));
    return keys.flat().map(({ url }) => new URL(url).pathname);
}"""


@pytest.fixture(autouse=True)
def dailies(transactional_db, time_machine):
    time_machine.move_to(NOON, tick=False)
    return {"classic": make_daily(seed=1), "relaxed": make_daily(level="relaxed", seed=2)}


@pytest.fixture
def line(dailies):
    return dailies["classic"].deal.solution


@pytest.fixture
def page(open_page):
    return open_page(**PHONE, service_workers="allow")


def until(page, is_so):
    for _ in range(400):
        if is_so():
            return
        page.wait_for_timeout(50)
    raise AssertionError(page.evaluate(STORED))


def visit(page, url="/"):
    """Opens a page, and waits until the worker has stored everything."""
    page.goto(url)
    until(page, lambda: "/offline/contents/unchanged" in page.evaluate(STORED))


def set_signal(page, is_on):
    page.context.set_offline(not is_on)
    # Playwright takes only the pages offline, and not their worker.
    for worker in page.context.service_workers:
        worker.evaluate(
            """(isOn) => {
                self.realFetch ??= fetch;
                self.fetch = isOn ? realFetch : () => Promise.reject(new TypeError("offline"));
            }""",
            is_on,
        )


def is_stored_copy(page):
    return page.evaluate("'storedAt' in document.documentElement.dataset")


def test_after_one_visit_the_dailies_the_rules_and_unfinished_games_open(
    page, sign_in, dailies, check_accessibility
):
    ada, deal = make_player("ada"), make_deal(use=Deal.Use.PRACTICE)
    game = run(practise_deal(ada, deal), *deal.solution[:3])
    sign_in(page, ada.user)
    visit(page)
    set_signal(page, False)

    for url, level in [("/", "relaxed"), ("/relaxed/", "relaxed"), ("/classic/", "classic")]:
        assert Table(page, url).shown() == piles_of(dailies[level].deal.row)
        expect(page.locator("#table.scripted")).to_be_visible()
    page.goto("/how-to-play/")
    expect(page.locator("h1")).to_have_text("How to play")
    page.goto("/leaderboard/")
    expect(page.locator("main")).to_contain_text("That page needs a connection.")
    check_accessibility(page)
    page.get_by_role("link", name="Classic practice").click()
    expect(page.locator("#row .pile")).to_have_count(len(game.row))


def test_moves_made_on_a_stored_page_outlast_a_reload_and_arrive(page, line):
    visit(page)
    set_signal(page, False)
    Table(page, "/classic/").play(*line[:5])

    table = Table(page, "/classic/")
    expect(page.locator("#row .pile")).to_have_count(47)
    set_signal(page, True)

    assert table.saved(5).moves_made == line[:5]


def test_a_page_stored_before_the_saved_moves_shows_them(page, line):
    visit(page)
    table = Table(page, "/classic/")
    table.play(*line[:2])
    game = table.saved(2)
    set_signal(page, False)

    Table(page, "/classic/").shows(game.row)

    assert is_stored_copy(page)


def test_a_repeat_visit_is_drawn_from_the_store_and_catches_up(page, sign_in, dailies, line):
    ada = make_player("ada")
    sign_in(page, ada.user)
    visit(page)
    run(open_contest(ada, dailies["classic"]), *line[:2])

    table = Table(page, "/classic/")

    assert is_stored_copy(page)
    table.saved(2)
    page.reload()
    assert not is_stored_copy(page)


def test_a_stored_page_gives_way_once_its_session_has_ended(page, sign_in, dailies, line):
    ada = make_player("ada")
    run(open_contest(ada, dailies["classic"]), *line[:2])
    sign_in(page, ada.user)
    visit(page)
    page.context.clear_cookies(name="sessionid")

    page.goto("/classic/", wait_until="commit")

    expect(page.locator(".scripted #row .pile")).to_have_count(52)
    expect(page.locator("#note")).not_to_contain_text("signed in or out")


def test_the_page_after_a_form_comes_from_the_server(page):
    visit(page, "/preferences/")
    page.get_by_label("Dark").check(force=True)
    page.get_by_role("button", name="Save").click()

    page.goto("/")

    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_yesterdays_page_does_not_pass_for_todays(page, dailies):
    visit(page)
    set_signal(page, False)
    (worker,) = page.context.service_workers
    until_midnight = timedelta(hours=12).total_seconds() * 1000
    worker.evaluate("(by) => { const now = Date.now; Date.now = () => now() + by }", until_midnight)

    page.goto("/")

    expect(page.locator("h1")).to_have_text("No connection")
    page.get_by_role("link", name="Classic daily, 4 Mar 2041").click()
    expect(page).to_have_url("/daily/2041-03-04/classic/")
    expect(page.locator("#row .pile")).to_have_count(52)


def test_the_stock_is_played_offline_and_saved_later(page, check_accessibility):
    practice = make_deal(Level.RELAXED, use=Deal.Use.POOL)
    puzzles = [make_puzzle(rating, state=Puzzle.State.PUBLIC).deal for rating in (720, 830)]
    visit(page)
    set_signal(page, False)

    for deal in puzzles:
        table = Table(page, "/puzzles/")
        table.shows(deal.row)
        table.play(*deal.solution)
        expect(page.locator("#ending")).to_contain_text("You won!")
    page.get_by_role("link", name="New deal").click()
    expect(page.get_by_text("You have won them all.")).to_be_visible()
    table = Table(page, "/practice/")
    table.shows(practice.row)
    table.play(*practice.solution[:2])
    check_accessibility(page)
    assert not Game.objects.exists()
    set_signal(page, True)

    page.wait_for_url("**/games/*/")
    expect(page.locator("#row .pile")).to_have_count(50)
    until(page, lambda: Attempt.objects.filter(outcome="solved", purpose="unrated").count() == 2)
    assert len({game.player_id for game in Game.objects.all()}) == 1


def test_signing_out_clears_what_was_stored(page, sign_in, line, time_machine):
    ada = make_player("ada")
    game = practise_deal(ada, make_deal(use=Deal.Use.PRACTICE))
    time_machine.shift(1)
    sign_in(page, ada.user)
    table = Table(page, "/classic/")
    table.play(line[0])
    table.saved(1)
    visit(page, "/accounts/logout/")
    assert f"/games/{game.id}/" in page.evaluate(STORED)

    with page.expect_navigation():
        page.locator("main").get_by_role("button", name="Sign out").click()

    assert f"/games/{game.id}/" not in page.evaluate(STORED)
    assert page.evaluate("localStorage.length") == 0
    visit(page)
    set_signal(page, False)
    assert len(Table(page, "/classic/").shown()) == 52
    assert "ada" not in page.locator("header.site-header").inner_text()


def test_an_upgrade_drops_the_old_pages_with_their_scripts(page, monkeypatch):
    visit(page)
    monkeypatch.setattr(views, "site_version", lambda: "next")

    page.evaluate("navigator.serviceWorker.ready.then((registration) => registration.update())")

    until(page, lambda: page.evaluate("caches.keys()") == ["accordion next"])
    until(page, lambda: "/static/js/table/main.js" in page.evaluate(STORED))


def test_the_manifest_is_fetched_with_cookies(page, live_server):
    page.context.add_cookies([{"name": "proxy", "value": "pass", "url": live_server.url}])
    page.goto("/about/")

    with page.context.expect_event("request", lambda each: "manifest" in each.url) as asked:
        page.context.new_cdp_session(page).send("Page.getAppManifest")

    assert "proxy=pass" in asked.value.all_headers()["cookie"]
