import pytest
from playwright.sync_api import expect

from tests.browser.test_weight import weight_of
from tests.helpers import make_daily


@pytest.fixture(autouse=True)
def _longest_words(live_server):
    note = "Mind **the** [Kings](/tips/). " + "They sweep up at the end. " * 18
    make_daily(seed=1, title="Royal week " * 7, note=note)


@pytest.mark.parametrize("size", [(360, 560), (360, 620), (360, 640), (740, 360), (800, 1000)])
def test_the_note_opens_over_the_cards_and_pushes_none_off(open_page, size):
    page = open_page(viewport=dict(zip(["width", "height"], size, strict=True)))
    page.goto("/classic/")

    def require_whole_table():
        for part in ("#row li:last-child", ".dock .controls"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("document.documentElement.scrollWidth") == size[0]

    require_whole_table()
    expect(page.locator(".day-note")).to_be_visible(visible=size[1] >= 620)
    page.get_by_role("button", name="Skip").click()
    page.wait_for_load_state("networkidle")
    expect(page.locator(".welcome")).to_be_hidden()
    page.reload()
    page.locator(".day-note summary").click()
    expect(page.locator(".day-note").get_by_role("link", name="Kings")).to_be_in_viewport()
    require_whole_table()


def test_the_first_load_stays_under_100_kb_and_the_note_is_accessible(phone, check_accessibility):
    replies = []
    phone.on("response", lambda reply: replies.append(reply))
    phone.goto("/classic/", wait_until="networkidle")
    assert sum(map(weight_of, replies)) < 100_000
    phone.locator(".day-note summary").click()
    check_accessibility(phone)


def test_a_laptop_shows_the_note_beside_the_whole_table(open_page):
    page = open_page(viewport={"width": 1366, "height": 650})
    page.goto("/classic/")
    for part in ("#row li:last-child", ".dock .controls", ".day-note strong"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
