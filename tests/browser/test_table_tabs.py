"""Tabs share one game, unsaved moves outlive them, and another device's line is never forced."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from game.play.models import Game
from tests.browser.table import ACTIONS, Table, piles_of
from tests.helpers import NOON, make_daily, make_player, run


@pytest.fixture(autouse=True)
def daily(transactional_db, time_machine):
    time_machine.move_to(NOON, tick=False)
    return make_daily(seed=1)


@pytest.fixture
def line(daily):
    return daily.deal.solution


def cut_off(page):
    """No command gets through, but pages still load."""
    page.context.route(ACTIONS, lambda route: route.abort())


def reconnect(page):
    page.context.unroute(ACTIONS)
    for tab in page.context.pages:
        tab.evaluate("dispatchEvent(new Event('online'))")


def test_six_moves_in_one_tab_and_one_in_another_are_all_kept(desktop, line):
    first, second = Table(desktop), Table(desktop.context.new_page())
    cut_off(desktop)

    first.play(*line[:6])
    expect(second.page.locator("#row .pile")).to_have_count(46)
    second.play(line[6])
    reconnect(desktop)

    assert first.saved(7).state.moves == second.saved(7).state.moves == line[:7]


def test_a_tab_catches_up_when_it_comes_to_the_front(desktop, line):
    table = Table(desktop)
    table.play(line[0])
    run(table.saved(1), *line[1:3])

    desktop.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    table.saved(3)


def test_a_game_that_a_restored_backup_put_back_plays_on_from_there(desktop, line):
    table = Table(desktop)
    table.play(*line[:2])
    table.saved(2).log.filter(version=2).delete()
    Game.objects.update(version=1, cursor=1, line=str(line[0]))

    with desktop.expect_response(ACTIONS):
        desktop.reload()

    table.saved(1)
    table.play(line[1])
    table.saved(2)


@pytest.mark.parametrize("keeps_own", [True, False])
def test_when_another_device_has_moved_on_the_player_chooses(desktop, line, keeps_own):
    table = Table(desktop)
    table.play(line[0])
    game = table.saved(1)
    cut_off(desktop)
    table.play(*line[1:3])
    other = next(move for move in game.row.legal_moves() if move != line[1])
    run(game, other)
    reconnect(desktop)

    table.button("Keep this one: 49 piles" if keeps_own else "Keep the other: 50 piles").click()

    expect(desktop.locator("#row .pile")).to_have_count(49 if keeps_own else 50)
    game = table.saved(5 if keeps_own else 7)
    assert game.moves_made == (line[:3] if keeps_own else (line[0], other))
    assert game.result.piles == 49


@pytest.mark.parametrize("answer", ["Keep this one: 50 piles", "Keep the other: 50 piles"])
def test_the_best_position_counts_whichever_line_is_kept(desktop, line, answer):
    table = Table(desktop)
    table.play(line[0])
    game = table.saved(1)
    cut_off(desktop)
    table.play(*line[1:6])
    desktop.locator("#moves [value='2']").click()
    run(game, next(move for move in game.row.legal_moves() if move != line[1]))
    reconnect(desktop)

    table.button(answer).click()

    game = table.saved(9 if "this" in answer else 10)
    assert (game.result.piles, len(game.row)) == (46, 50)


@pytest.mark.parametrize("is_late", [False, True])
@pytest.mark.parametrize("saved", [0, 1])
def test_any_page_sends_waiting_moves_and_says_if_they_came_too_late(
    desktop, daily, line, time_machine, saved, is_late
):
    table = Table(desktop)
    table.play(*line[:saved])
    if saved:
        table.saved(saved)
    cut_off(desktop)
    table.play(*line[saved:5])
    desktop.goto("about:blank")
    time_machine.move_to(daily.closes_at - timedelta(hours=not is_late), tick=False)
    make_daily(seed=2)
    desktop.context.unroute(ACTIONS)

    desktop.goto("/classic/")

    desktop.wait_for_function("() => !Object.keys(localStorage).join().includes('command')")
    game = Game.objects.get()
    assert game.moves_made == line[:5]
    assert (game.result is not None and game.result.piles == 47) is not is_late
    expect(desktop.get_by_text("arrived too late to count")).to_have_count(int(is_late))


def test_another_page_leaves_the_choice_of_a_line_to_the_table(desktop, line):
    table = Table(desktop)
    table.play(line[0])
    game = table.saved(1)
    cut_off(desktop)
    table.play(*line[1:3])
    run(game, next(move for move in game.row.legal_moves() if move != line[1]))
    desktop.goto("about:blank")
    desktop.context.unroute(ACTIONS)

    desktop.goto("/about/")
    desktop.get_by_role("link", name="Open the game").click()

    expect(table.button("Keep this one: 49 piles")).to_be_visible()


@pytest.mark.parametrize("page", ["/classic/", "/about/"])
@pytest.mark.parametrize("is_guest", [False, True])
def test_moves_that_wait_come_along_to_a_new_account(desktop, sign_in, line, is_guest, page):
    if is_guest:
        first = make_daily(level="relaxed", seed=2).deal.solution[0]
        relaxed = Table(desktop, "/relaxed/")
        relaxed.play(first)
        relaxed.saved(1)
    table = Table(desktop, "/daily/today/classic/")
    cut_off(desktop)
    table.play(*line[:3])
    desktop.goto("about:blank")
    desktop.context.unroute(ACTIONS)
    ada = make_player("ada")
    sign_in(desktop, ada.user)

    desktop.goto(page)

    desktop.wait_for_function("() => !Object.keys(localStorage).join().includes('command')")
    assert ada.games.get().moves_made == line[:3]


@pytest.mark.parametrize("is_archive", [False, True])
def test_unsaved_moves_outlive_their_tab(desktop, daily, line, time_machine, is_archive):
    if is_archive:
        time_machine.move_to(daily.closes_at, tick=False)
    url = f"/daily/{daily.date}/classic/"
    tab = Table(desktop.context.new_page(), url)
    release = tab.hold_requests()
    tab.play(*line[:3])
    # Only the first arrives, so the game gets an address of its own while two moves wait.
    tab.page.route("**/games/*/act/", lambda route: route.abort())
    release()
    expect(tab.page.locator("[name=version]")).to_have_value("1")
    tab.page.close()

    assert Table(desktop, url).saved(3).state.moves == line[:3]


def test_unsaved_moves_wait_for_their_own_player_on_a_shared_browser(desktop, sign_in, daily, line):
    ada, bea = make_player("ada"), make_player("bea")
    sign_in(desktop, ada.user)
    table = Table(desktop)
    cut_off(desktop)
    table.play(*line[:2])

    sign_in(desktop, bea.user)
    reconnect(desktop)
    expect(table.note).to_contain_text("signed in or out elsewhere")
    assert Table(desktop).shown() == piles_of(daily.deal.row)
    assert not Game.objects.exists()

    sign_in(desktop, ada.user)
    assert Table(desktop).saved(2).player == ada


def test_a_new_guest_begins_both_dailies_in_two_tabs_and_keeps_both(desktop, line):
    relaxed = make_daily(level="relaxed", seed=2).deal
    tabs = [Table(desktop), Table(desktop.context.new_page(), "/relaxed/")]
    releases = [tab.hold_requests() for tab in tabs]
    tabs[0].play(line[0])
    tabs[1].play(relaxed.solution[0])

    for release in releases:
        release()

    for tab in tabs:
        expect(tab.page.locator("[name=version]")).to_have_value("1")
    first, second = Game.objects.all()
    assert first.player == second.player


def test_with_cookies_blocked_it_says_so_and_goes_on_once_they_are_allowed(desktop, line):
    desktop.add_init_script("""
        Object.defineProperty(document, "cookie", { get: () => "", configurable: true });
        Object.defineProperty(window, "localStorage", { get() { throw Error("Denied") } });
    """)
    table = Table(desktop)

    table.play(line[0])

    expect(table.note).to_contain_text("cannot be saved without cookies")
    desktop.evaluate("delete document.cookie")
    table.saved(1)
