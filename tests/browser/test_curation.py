"""The curator's round, in the admin and then on the front page."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from game.deals.models import Daily
from tests.browser.table import Table, piles_of
from tests.curation.helpers import cards, day, staff, work
from tests.helpers import NOON, make_daily


@pytest.fixture
def curator(live_server, time_machine):
    time_machine.move_to(NOON)
    for offset in range(8):
        make_daily(day(offset))
    return staff("curator", "Curator").user


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_generated_deal_is_inspected_scheduled_and_then_played(
    desktop, phone, curator, sign_in, time_machine
):
    sign_in(desktop, curator)
    desktop.goto("/admin/candidates/")
    desktop.get_by_label("Deals a level").fill("2")
    desktop.locator("#ask_level").select_option("Classic")
    desktop.locator("#ask_difficulty").select_option("Hard")
    press(desktop, "Generate")
    expect(desktop.locator("#progress")).to_contain_text("0 of 2")
    work()

    desktop.get_by_role("link", name="Classic deal").first.click()
    expect(desktop.get_by_role("heading", name="Show the cards?")).to_be_visible()
    expect(desktop.locator("main .card")).to_have_count(0)
    press(desktop, "Show it, and play unranked")
    inspected = desktop.locator("details pre").text_content()

    press(desktop, "Schedule")
    desktop.get_by_label("Day for").fill(day(1).isoformat())
    desktop.get_by_label("Title for").fill("Pancake <day>")
    press(desktop, "Schedule 1 deal")
    expect(desktop.get_by_text("This deal is hard, and a Tuesday is usually easy.")).to_be_visible()
    expect(desktop.locator(".slot.chosen")).to_contain_text("Pancake <day>")

    chosen = Daily.objects.get(date=day(1)).deal
    assert chosen.cards == inspected
    assert Table(phone).shown() != piles_of(chosen.row)
    time_machine.move_to(NOON + timedelta(hours=12))
    assert Table(phone).shown() == piles_of(chosen.row)
    expect(phone.get_by_role("heading", level=1)).to_have_text("Pancake <day>")
    desktop.goto("/")
    expect(desktop.locator(".score")).to_contain_text("With help")


def test_words_restored_by_back_do_not_overwrite_a_colleagues_unseen(desktop, curator, sign_in):
    sign_in(desktop, curator)
    desktop.goto(f"/admin/calendar/{day(1)}/classic/")
    desktop.get_by_label("Title").fill("Mine")
    desktop.get_by_role("link", name="Inspect or test-play it").click()
    expect(desktop.get_by_role("heading", name="Show the cards?")).to_be_visible()
    Daily.objects.filter(date=day(1)).update(title="Theirs", note="Their note")

    desktop.go_back()
    expect(desktop.get_by_label("Title")).to_have_value("Mine")
    press(desktop, "Save")

    expect(desktop.get_by_role("alert")).to_contain_text("Title now: Theirs")
    assert Daily.objects.get(date=day(1)).title == "Theirs"
    press(desktop, "Save")
    expect(desktop.get_by_text("Saved the title and note")).to_be_visible()
    assert Daily.objects.filter(title="Mine", note="Their note").exists()


def test_the_curators_pages_pass_axe_and_fit_a_phone(phone, curator, sign_in, check_accessibility):
    def check():
        assert phone.evaluate("document.documentElement.scrollWidth") == 360, phone.url
        check_accessibility(phone)

    sign_in(phone, curator)
    phone.goto("/admin/import/")
    check()
    phone.get_by_label("Or paste").fill(f"{cards(1)}\n{cards(2)[3:]}")
    phone.get_by_label("I have seen these cards").check()
    press(phone, "Preview")
    expect(phone.get_by_text("A deal has 52 cards, and this has 51.")).to_be_visible()
    check()
    press(phone, "Import the ticked lines")
    expect(phone.get_by_text("Imported 1 line.")).to_be_visible()
    work()
    expect(phone.get_by_role("link", name="Classic deal")).to_be_visible()
    expect(phone.get_by_text("Left out 1 line with faults: line 2.")).to_be_visible()
    phone.get_by_role("link", name="Classic deal").click()
    expect(phone.get_by_role("button", name="Test-play")).to_be_visible()
    check()
    press(phone, "Schedule")
    expect(phone.get_by_text("Nothing has changed yet.")).to_be_visible()
    check()
    for path in (
        "",
        "calendar/",
        f"calendar/{day(1)}/classic/",
        "candidates/",
        "export/",
        "history/",
    ):
        phone.goto(f"/admin/{path}")
        check()
