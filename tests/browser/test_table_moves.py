"""Each way to move, by mouse and by touch."""

import re

import pytest
from playwright.sync_api import expect

from game.play.models import Game
from game.rules import LEAP, SLIDE
from tests.browser.conftest import DESKTOP
from tests.browser.table import Table, resume
from tests.helpers import NOON, make_daily, make_player, play_daily

COLUMNS = "getComputedStyle(document.querySelector('#table')).getPropertyValue('--columns')"


@pytest.fixture(autouse=True)
def daily(transactional_db, time_machine):
    time_machine.move_to(NOON, tick=False)
    return make_daily(seed=1)


def leap_across_a_wrap(row, columns):
    return next(
        move
        for move in row.legal_moves()
        if row.distance(move) == LEAP and row.place(move.source) % columns < LEAP
    )


def test_tap_then_tap_a_lit_target(either_page, daily):
    table, row = Table(either_page), daily.deal.row
    move = leap_across_a_wrap(row, 9 if table.is_touch else 12)
    place = row.place(move.source)

    table.tap(move.source)

    expect(table.pile(move.target)).to_have_class(re.compile("target"))
    expect(either_page.locator("#row .target")).to_have_count(len(row.moves_from(place)))
    for places in (SLIDE, LEAP):
        expect(table.pile(row.tops[place - places])).to_have_attribute("data-places", str(places))

    table.tap(move.target)

    assert table.saved(1).state.moves == (move,)


def test_drag_onto_the_target_without_scrolling(either_page, daily):
    table = Table(either_page)
    move = leap_across_a_wrap(daily.deal.row, 9 if table.is_touch else 12)

    table.drag(table.centre(move.source), table.centre(move.target))

    assert table.saved(1).state.moves == (move,)
    assert either_page.evaluate("scrollY") == 0


def test_a_double_tap_makes_one_move_the_slide_and_undo_restores_it(either_page, daily):
    table, row = Table(either_page), daily.deal.row
    slide, _ = next(moves for moves in map(row.moves_from, range(52)) if len(moves) == 2)

    table.double_tap(slide.source)

    assert table.saved(1).state.moves == (slide,)
    assert either_page.evaluate("visualViewport.scale") == 1
    table.button("Undo").click()
    assert table.saved(2).row == row


def test_a_phone_still_scrolls_and_zooms_from_the_row(phone, daily):
    table = Table(phone)
    x, y = table.centre(daily.deal.row.legal_moves()[-1].source)

    table.drag((x, y), (x, y - 250))

    phone.wait_for_function("() => scrollY > 0")
    assert not Game.objects.exists()
    expect(phone.locator("#row .pile").first).to_have_css("touch-action", "manipulation")


def test_a_refused_move_says_why(desktop, daily):
    table, row = Table(desktop), daily.deal.row
    place = next(place for place in range(LEAP, 52) if not row.moves_from(place))
    source = row.tops[place]

    table.tap(source, row.tops[place - SLIDE])
    expect(table.note).to_contain_text("share neither suit nor rank")
    table.drag(table.centre(source), table.centre(row.tops[place - 2]))
    expect(table.note).to_contain_text("only one or three places")
    table.double_tap(source)
    expect(table.speech).to_contain_text(f"The {source.name} matches no pile")
    assert not Game.objects.exists()


def test_the_pile_travels_and_the_last_moves_end_in_a_celebrated_win(open_page, daily, sign_in):
    page = open_page(**DESKTOP, reduced_motion="no-preference")
    page.add_init_script("""
        window.animated = [];
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (keyframes) {
          animated.push(this.dataset.top ?? this.classList[0]);
          return animate.call(this, keyframes, 0);
        };
    """)
    table = resume(page, sign_in, play_daily(make_player("ann"), daily, 10))
    first, *rest = daily.deal.solution[-9:]

    table.play(first)
    table.saved(43)
    assert str(first.source) in page.evaluate("animated")
    table.play(*rest)

    assert table.saved(51).result.piles == 1
    expect(page.get_by_role("heading", name="You won!")).to_be_visible()
    expect(page.locator(".ending-rank")).to_contain_text("1st")
    assert "bellows" in page.evaluate("animated")


def test_reduced_motion_animates_nothing(desktop, daily):
    desktop.add_init_script("Element.prototype.animate = () => { throw Error('It moved.') }")
    table = Table(desktop)

    table.play(daily.deal.solution[0])

    table.saved(1)


def test_a_whole_game_by_keyboard_is_spoken_and_keeps_the_focus(desktop):
    deal = make_daily(level="relaxed", seed=2).deal
    table, keys = Table(desktop, "/relaxed/"), desktop.keyboard
    speech = table.speech.element_handle()
    keys.press("n")
    keys.press("Home")
    row, place = deal.row, 0

    for number, move in enumerate(deal.solution, start=1):
        table.wait_for_growth()
        columns = int(desktop.evaluate(COLUMNS))
        lines, places = divmod(row.place(move.source) - place, columns)
        across = ["ArrowRight"] * places
        down = ["ArrowDown" if lines > 0 else "ArrowUp"] * abs(lines)
        if place + places >= len(row):
            across, down = ["ArrowLeft"] * (place - row.place(move.source)), []
        for key in across + down:
            keys.press(key)
        if number == 1:
            keys.press("Enter")
            expect(table.speech).to_contain_text(f"onto {move.target.name}")
            for key in ["ArrowLeft"] * row.distance(move) + ["Enter"]:
                keys.press(key)
        else:
            keys.press(str(row.distance(move)))
        row = row.play(move)
        place = row.place(move.source)
        expect(table.speech).to_contain_text(f"onto {move.target.name}. {len(row)} piles")

    expect(table.pile(move.source)).to_be_focused()
    assert speech.evaluate("node => node.isConnected && node.textContent.endsWith('You won.')")


def test_plain_forms_play_without_javascript(open_page, daily):
    page = open_page(java_script_enabled=False)
    page.goto("/")
    move = daily.deal.solution[0]

    page.click(f'[data-top="{move.source}"]')
    page.get_by_role("button", name=f"Move onto {move.target.name}").click()
    expect(page.locator("#row .pile")).to_have_count(51)
    page.get_by_role("button", name="Undo").click()

    expect(page.locator("#row .pile")).to_have_count(52)
    assert Game.objects.get().state.moves == (move,)
