"""Growing cards, the clock, the ending, the keyboard, and the way back to the plain forms."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from game.play import kinds
from game.play.games import open_contest
from game.play.models import Game
from game.rules import LEAP
from game.rules.suggestions import suggest
from tests.browser.conftest import DESKTOP
from tests.browser.table import Table, resume
from tests.helpers import NOON, make_contest, make_daily, make_player, play_daily, play_until_stuck
from tests.play.test_kinds import Round


@pytest.fixture(autouse=True)
def daily(transactional_db, time_machine):
    time_machine.move_to(NOON, tick=False)
    return make_daily(seed=1)


def card_width(page):
    return page.locator("#row .card").first.evaluate("card => card.offsetWidth")


def test_cards_grow_as_the_row_shrinks_but_not_under_a_finger(phone, sign_in, daily):
    phone.clock.install()
    table = resume(phone, sign_in, play_daily(make_player("tester"), daily, 37))
    small, move = card_width(phone), daily.deal.solution[15]
    phone.clock.pause_at(phone.evaluate("Date.now()") / 1000 + 60)
    table.play(move)
    table.pile(move.source).dispatch_event("pointerdown", {"buttons": 1})

    phone.clock.run_for(3000)
    assert card_width(phone) == small
    table.pile(move.source).dispatch_event("pointerup")
    phone.clock.run_for(1000)

    assert card_width(phone) > 1.1 * small
    last, dock = (phone.locator(part).last.bounding_box() for part in ("#row li", ".dock"))
    assert last["y"] + last["height"] <= dock["y"]
    table.button("Undo").dispatch_event("click")
    assert card_width(phone) == small


def test_the_clock_runs_and_the_table_says_when_the_daily_closes(
    desktop, sign_in, daily, time_machine
):
    game = play_daily(make_player("tester"), daily, 50)
    time_machine.shift(timedelta(minutes=5))
    desktop.clock.install()
    table = resume(desktop, sign_in, game)
    expect(desktop.locator("#clock")).to_contain_text("5:")

    time_machine.move_to(daily.closes_at, tick=False)
    desktop.clock.fast_forward("24:00:00")

    expect(table.note).to_contain_text("This daily has closed. Your result stands")
    expect(desktop.locator("#clock")).to_contain_text("24:00:")


def test_a_time_limit_counts_down_and_locks_the_table(desktop, sign_in, monkeypatch, time_machine):
    monkeypatch.setitem(kinds._kinds, "round", Round())
    contest = make_contest(seed=1)
    desktop.clock.install()
    table = resume(desktop, sign_in, open_contest(make_player("racer"), contest, started_at=NOON))
    expect(desktop.locator("#clock")).to_contain_text("59:")
    desktop.context.set_offline(True)

    desktop.clock.fast_forward("01:00:01")

    expect(desktop.locator("#clock")).to_have_text("0:00")
    expect(table.button("Hint")).to_have_attribute("aria-disabled", "true")
    table.play(contest.deal.solution[0])
    assert len(table.shown()) == 12
    time_machine.move_to(contest.closes_at, tick=False)
    desktop.context.set_offline(False)
    expect(desktop.get_by_role("heading", name="Time is up")).to_be_visible()


def test_undo_from_a_scrolled_ending_brings_the_cards_back(phone, sign_in, daily):
    table = resume(phone, sign_in, play_until_stuck(play_daily(make_player("tester"), daily, 20)))
    phone.evaluate("scrollTo(0, 250)")

    table.button("Undo and keep trying").click()

    expect(phone.locator("#row .pile").first).to_be_in_viewport(ratio=1)
    expect(phone.locator(".ending")).to_have_count(0)


def test_a_double_tap_on_the_hinted_pile_makes_the_hinted_move(desktop, sign_in):
    daily = make_daily(level="relaxed", seed=2)

    def hints_a_leap_beside_a_slide(row):
        move = suggest(row)
        return row.distance(move) == LEAP and len(row.moves_from(row.place(move.source))) == 2

    rows = daily.deal.row.positions(daily.deal.solution[:-1])
    row = next(filter(hints_a_leap_beside_a_slide, rows[1:]))
    game = play_daily(make_player("tester"), daily, len(row))
    table = resume(desktop, sign_in, game)
    table.button("Hint").click()
    expect(desktop.locator(".hint-source")).to_have_count(1)

    table.double_tap(suggest(row).source)

    assert table.saved(game.version + 1).moves_made[-1] == suggest(row)


def test_the_sweeper_stays_with_the_game_and_warns_on_any_device(open_page, sign_in, daily):
    game = play_daily(make_player("tester"), daily, 51)
    move = next(move for move in game.row.legal_moves() if move.source.rank == move.target.rank)
    here = resume(open_page(**DESKTOP), sign_in, game)
    here.press_under_more("Mark cards")
    with here.page.expect_response("**/act/"):
        here.page.click(f'[data-plan=sweeper][value="{move.target.rank}"]')

    elsewhere = resume(open_page(**DESKTOP), sign_in, game)

    expect(elsewhere.page.locator(f".sweeper[data-top='{move.target}']")).to_have_count(1)
    elsewhere.play(move)
    elsewhere.button("Cover it").click()
    elsewhere.saved(2)


def test_the_move_list_takes_arrows_and_shortcuts_work_on_any_layout(desktop, sign_in, daily):
    table = resume(desktop, sign_in, play_daily(make_player("tester"), daily, 46))

    desktop.locator("#moves [tabindex='0']").focus()
    for key in ("ArrowUp", "ArrowLeft", "Enter"):
        desktop.keyboard.press(key)
    assert table.saved(7).cursor == 3
    desktop.dispatch_event("body", "keydown", {"key": "г", "code": "KeyU"})
    assert table.saved(8).cursor == 2
    # Dvorak has its R where others have O.
    desktop.dispatch_event("body", "keydown", {"key": "r", "code": "KeyO"})
    assert table.saved(9).cursor == 3


def test_in_forced_colours_chosen_chips_and_lit_targets_have_outlines(open_page, daily):
    table = Table(open_page(**DESKTOP, forced_colors="active"))
    move = daily.deal.solution[0]
    table.press_under_more("Mark cards")
    table.button("Highlight: hearts").click()
    table.tap(move.source)

    expect(table.button("Highlight: hearts")).to_have_css("outline-style", "solid")
    expect(table.pile(move.target).locator(".card")).to_have_css("outline-style", "solid")


def test_after_a_script_error_the_plain_forms_play(desktop, daily):
    desktop.add_init_script("""
        addEventListener("error", (event) => event.preventDefault());
        Element.prototype.replaceChildren = () => { throw Error("Broken") };
    """)
    table, move = Table(desktop), daily.deal.solution[0]
    table.tap(move.target)
    expect(desktop.locator(".scripted")).to_have_count(0)

    table.pile(move.source).click()
    table.button(f"Move onto {move.target.name}").click()

    expect(desktop.locator("#row .pile")).to_have_count(51)
    assert Game.objects.get().state.moves == (move,)
