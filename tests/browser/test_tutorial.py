import pytest
from playwright.sync_api import expect

from game.play.models import Player
from game.rules import Level
from tests.helpers import NOON, make_daily

LINES = [["9H>4H"], ["7H>7C"], ["JH>3H", "8S>8C"], ["6S>6H", "QS>6S", "QH>QS"]]
PLACE = "pile => [...document.querySelectorAll('#row .pile')].indexOf(pile)"


@pytest.fixture
def daily(live_server, time_machine):
    time_machine.move_to(NOON)
    return make_daily()


def pile(page, top):
    return page.locator(f"[data-top='{top}']")


def play_through(page, make_move, go_on):
    for number, line in enumerate(LINES, 1):
        expect(page.get_by_text(f"Tutorial · {number} of 4")).to_be_visible()
        page.wait_for_load_state()
        for made, move in enumerate(line, 1):
            make_move(*move.split(">"))
            expect(page.locator("[name=version]")).to_have_value(str(made))
        if number < len(LINES):
            go_on(page.get_by_role("link", name="Next"))
    for onward in ("Play Relaxed", "Learn to win"):
        expect(page.get_by_role("link", name=onward)).to_be_in_viewport()
    assert not Player.objects.exists()


def test_a_newcomer_takes_the_offer_and_taps_through(phone, daily, check_accessibility):
    make_daily(level=Level.RELAXED)
    phone.goto("/")
    expect(pile(phone, daily.deal.row.tops[-1])).to_be_in_viewport(ratio=1)
    phone.get_by_role("link", name="Learn in a minute").tap()
    play_through(phone, lambda *tops: [pile(phone, t).tap() for t in tops], lambda link: link.tap())
    check_accessibility(phone)
    phone.get_by_role("link", name="Play Relaxed").tap()
    expect(phone.locator("#row li")).to_have_count(52)
    expect(phone.get_by_text("New here?")).to_have_count(0)


def test_it_is_played_by_keyboard_and_each_step_is_spoken(desktop):
    def tab_to(element):
        for _ in range(30):
            desktop.keyboard.press("Tab")
            if element.evaluate("element => element === document.activeElement"):
                return
        pytest.fail("Tab never reached it")

    def choose(*tops):
        if not desktop.locator("#row :focus").count():
            tab_to(desktop.locator("#row [tabindex='0']"))
        for top in tops:
            desktop.keyboard.press("Home")
            for _ in range(pile(desktop, top).evaluate(PLACE)):
                desktop.keyboard.press("ArrowRight")
            desktop.keyboard.press("Enter")

    def go_on(link):
        expect(desktop.locator("#speech")).to_have_text(desktop.locator("#advice").inner_text())
        tab_to(link)
        desktop.keyboard.press("Enter")

    desktop.goto("/tutorial/")
    play_through(desktop, choose, go_on)
    expect(desktop.locator("#speech")).to_contain_text("One pile!")


def test_it_is_played_without_a_script(open_page):
    page = open_page(java_script_enabled=False)

    def click(source, target):
        pile(page, source).click()
        page.locator(f"[value='{source}>{target}']").click()

    page.goto("/tutorial/")
    play_through(page, click, lambda link: link.click())


def test_dragging_double_clicking_and_undo_work_as_on_the_table(desktop, check_accessibility):
    desktop.goto("/tutorial/4/")
    pile(desktop, "QH").drag_to(pile(desktop, "QS"))
    expect(desktop.locator("#advice")).to_contain_text("Three piles")
    pile(desktop, "6S").dblclick()
    expect(desktop.locator("#speech")).to_contain_text("you are stuck")
    check_accessibility(desktop)
    desktop.get_by_role("button", name="Undo").click()
    expect(desktop.locator("#row li")).to_have_count(3)


@pytest.mark.parametrize("scripted", [True, False])
def test_a_skipped_offer_stays_away(open_page, daily, scripted):
    page = open_page(java_script_enabled=scripted)
    page.goto("/")
    with page.expect_response("**/tutorial/skip/"):
        page.get_by_role("button", name="Skip the tutorial").click()
    expect(page.get_by_text("New here?")).to_have_count(0)
    page.reload()
    expect(page.locator("#row li")).to_have_count(52)
    expect(page.get_by_text("New here?")).to_have_count(0)


def test_playing_answers_the_offer_for_good(desktop, daily, settings):
    desktop.goto("/")
    with desktop.expect_response("**/tutorial/skip/"), desktop.expect_response("**/act/"):
        for top in daily.deal.solution[0]:
            pile(desktop, top).click()
    desktop.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
    desktop.reload()
    expect(desktop.locator("#row li")).to_have_count(52)
    expect(desktop.get_by_text("New here?")).to_have_count(0)
