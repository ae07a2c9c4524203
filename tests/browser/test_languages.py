"""The table on a phone, in the longer languages."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.test_weight import weight_of
from tests.helpers import make_daily

CUT_OFF = """(elements) => elements
    .filter((e) => e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight + 4)
    .map((e) => e.textContent)"""


@pytest.mark.parametrize(
    ("locale", "count", "standing"),
    [("de-DE", "51 Stapel", "Bestwert"), ("es-ES", "51 montones", "Mejor")],
)
def test_the_table_is_light_speaks_the_language_and_fits(open_page, locale, count, standing):
    move = make_daily(seed=1).deal.solution[0]
    page, replies = open_page(**PHONE, locale=locale), []
    page.on("response", lambda reply: replies.append(reply))
    page.goto("/", wait_until="networkidle")
    weight = sum(map(weight_of, replies))
    assert weight < 100_000, weight

    # A font that comes late is not used until the next page, and the stand-in is wider.
    page.reload()
    for card in move:
        page.locator(f'[data-top="{card}"]').tap()
    expect(page.locator("#count")).to_have_text(count)
    expect(page.locator("#speech")).to_contain_text(count)
    expect(page.locator("#standing")).to_contain_text(standing)
    tight = page.locator(".heading :is(h1, p), #standing, #note, .controls > *")
    assert tight.evaluate_all(CUT_OFF) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360
