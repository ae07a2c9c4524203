"""Planning aids, layout and accessibility."""

import re

import pytest
from playwright.sync_api import expect

from game.play.models import Player
from tests.browser.table import Table, resume
from tests.helpers import (
    NOON,
    make_daily,
    make_player,
    play_daily,
    play_until_stuck,
)


@pytest.fixture(autouse=True)
def daily(transactional_db, time_machine):
    time_machine.move_to(NOON, tick=False)
    return make_daily(seed=1)


def test_covering_a_sweeper_asks_first(phone, daily):
    table, row = Table(phone), daily.deal.row
    first_choices = (moves[0] for moves in map(row.moves_from, range(52)) if moves)
    move = next(move for move in first_choices if move.source.rank != move.target.rank)
    table.press_under_more("Mark cards")
    phone.click(f'[data-plan=sweeper][value="{move.target.rank}"]')
    phone.reload()
    expect(phone.locator("#row .sweeper")).to_have_count(4)

    table.play(move)
    table.button("Keep it uncovered").click()
    expect(phone.locator("#row .pile")).to_have_count(52)
    table.double_tap(move.source)
    table.button("Cover it").click()

    assert table.saved(1).state.moves == (move,)


def test_highlights_marks_and_the_move_list_survive_moves(desktop, daily):
    table = Table(desktop)
    expect(table.button("Highlight: hearts")).to_be_hidden()
    table.press_under_more("Mark cards")
    table.button("Highlight: hearts").click()
    with desktop.expect_response("**/switch/"):
        desktop.get_by_label("Mark the piles that can move").uncheck()
    expect(desktop.locator(".marking")).to_have_count(0)
    with desktop.expect_response("**/switch/"):
        desktop.get_by_label("Mark the piles that can move").check()
    table.play(*daily.deal.solution[:3])
    table.saved(3)

    desktop.locator("#moves").get_by_role("button", name=re.compile("^1 ")).click()

    row = table.saved(4).row
    assert len(row) == 51
    hearts = [card for card in row.tops if card.suit == "H"]
    expect(desktop.locator("#row .highlighted .suit-H")).to_have_count(len(hearts))
    marked = desktop.locator("#row .card").evaluate_all(
        "cards => cards.map(card => getComputedStyle(card).backgroundImage.includes('conic'))"
    )
    assert marked == [bool(row.moves_from(place)) for place in range(len(row))]
    assert Player.objects.get().preferences == {"mark_movable": True}


def test_the_whole_deal_and_the_controls_fit_each_screen(open_page, daily):
    daily.title = "A very long title " * 4
    daily.save()
    page = open_page()
    page.goto("/")
    upright = [(360, 560), (360, 640), (390, 844), (768, 1024), (1366, 700), (1440, 900)]
    for width, height in [*upright, (667, 375), (844, 390)]:
        page.set_viewport_size({"width": width, "height": height})
        last, dock = (page.locator(part).last.bounding_box() for part in ("#row li", ".dock"))

        assert last["y"] + last["height"] <= dock["y"], width
        assert dock["y"] + dock["height"] <= height + 1, width
        assert page.locator("#row .card").first.bounding_box()["width"] >= 32, width
        assert page.evaluate("document.documentElement.scrollWidth") == width


def test_a_message_leaves_the_whole_deal_in_sight(phone, daily):
    phone.goto("/accounts/signup/")
    phone.get_by_label("Name").fill("Newcomer")
    phone.get_by_label("Password", exact=True).fill("a long walk by the sea")
    phone.keyboard.press("Enter")
    expect(phone.get_by_text("Signed in as Newcomer.")).to_be_visible()
    last, dock = (phone.locator(part).last.bounding_box() for part in ("#row li", ".dock"))
    assert last["y"] + last["height"] <= dock["y"]


def test_a_page_loads_only_from_its_own_host_and_preloads_every_module(desktop, live_server):
    urls = []
    desktop.on("request", lambda request: urls.append(request.url))

    desktop.goto("/")

    assert all(url.startswith((live_server.url, "data:")) for url in urls)
    named = desktop.locator("[rel=modulepreload], [type=module]").evaluate_all(
        "tags => tags.map(tag => tag.href ?? tag.src)"
    )
    assert {url for url in urls if "/js/table/" in url} <= set(named)


def test_axe_finds_nothing_on_the_table(either_page, sign_in, daily, check_accessibility):
    table = Table(either_page)
    table.tap(daily.deal.solution[0].source)
    check_accessibility(either_page)
    if table.is_touch:
        table.press_under_more("Mark cards")
        check_accessibility(either_page)

    stuck = play_until_stuck(play_daily(make_player("tester"), daily, 20))
    resume(either_page, sign_in, stuck)
    expect(either_page.locator(".ending-rank")).not_to_be_empty()
    check_accessibility(either_page)


def test_axe_finds_nothing_on_the_other_pages(phone, check_accessibility):
    for url in ("/relaxed/", "/practice/", "/preferences/"):
        phone.goto(url)
        check_accessibility(phone)


def test_a_chosen_theme_and_deck_override_the_device(desktop):
    desktop.goto("/preferences/")
    desktop.get_by_role("radio", name="Dark").check()
    desktop.get_by_label("Four-colour deck").check()
    desktop.get_by_role("button", name="Save").click()
    expect(desktop.get_by_text("Your preferences are saved")).to_be_visible()

    desktop.goto("/")

    expect(desktop.locator("html")).to_have_css("color-scheme", "dark only")
    colours = desktop.locator("#row .card").evaluate_all(
        "cards => cards.map(card => getComputedStyle(card, '::after').backgroundColor)"
    )
    assert len(set(colours)) == 4
