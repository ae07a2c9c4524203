"""The curator's round, in the admin and then on the front page."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from game.curation.models import Batch, Candidate
from game.deals.models import Daily
from tests.browser.table import Table, piles_of
from tests.curation.helpers import cards, day, make_candidate, staff, work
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
    desktop.get_by_role("link", name="Inspect it, or change its clue").click()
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


def test_each_form_sent_twice_acts_once_and_reports_success(desktop, curator, sign_in):
    sent = []

    def send_twice(route):
        if route.request.method == "POST":
            sent.append(route.fetch(max_redirects=0).status)
        route.fallback()

    def press_twice(name, outcome):
        before = len(sent)
        desktop.route("**/admin/**", send_twice)
        press(desktop, name)
        expect(desktop.get_by_text(outcome).first).to_be_visible()
        desktop.unroute("**/admin/**")
        assert sent[before:] == [302]
        expect(desktop.locator(".notice.error")).to_have_count(0)

    sign_in(desktop, curator)
    desktop.goto(f"/admin/calendar/{day(1)}/classic/")
    desktop.get_by_label("Title").fill("Once")
    press_twice("Save", "Saved the title and note")

    desktop.goto(f"/admin/calendar/{day(1)}/classic/")
    desktop.get_by_label("Swap with").select_option(index=1)
    press_twice("Swap", "Swapped the Classic deals")
    assert Daily.objects.get(title="Once").date == day(2)

    desktop.goto(f"/admin/candidates/plan/?deal={make_candidate().pk}")
    press_twice("Schedule 1 deal", "Scheduled 1 deal")

    desktop.goto("/admin/import/")
    desktop.get_by_label("Or paste").fill(cards(1))
    desktop.get_by_label("I have seen these cards").check()
    press(desktop, "Preview")
    press_twice("Import the ticked lines", "Imported 1 line.")

    press_twice("Generate", "31 Relaxed deals")
    assert Batch.objects.count() == 3


def test_words_and_an_import_outlast_the_end_of_the_session(desktop, curator, sign_in):
    curator.set_password("a long phrase")
    curator.save()

    def press_signed_out(name):
        Session.objects.all().delete()
        press(desktop, name)
        desktop.locator("[name=login]").fill("curator")
        desktop.locator("[name=password]").fill("a long phrase")
        desktop.locator("[name=password]").press("Enter")
        desktop.wait_for_url(lambda url: "/admin/" in url and "unsent" not in url)

    sign_in(desktop, curator)
    candidate = make_candidate()
    desktop.goto(f"/admin/calendar/{day(1)}/classic/")
    desktop.get_by_label("Title").fill("Mine")
    press_signed_out("Replace")
    press(desktop, "Replace")
    expect(desktop.get_by_text("is now the daily of")).to_be_visible()
    assert Daily.objects.get(title="Mine").deal == candidate.deal

    desktop.goto("/admin/import/")
    desktop.get_by_label("Or paste").fill(f"{cards(1)}\n{cards(2)}")
    desktop.get_by_label("I have seen these cards").check()
    press(desktop, "Preview")
    press_signed_out("Import the ticked lines")
    press(desktop, "Preview")
    desktop.get_by_label("Line 1").uncheck()
    press(desktop, "Import the ticked lines")
    expect(desktop.get_by_text("Imported 1 line.")).to_be_visible()
    assert Candidate.objects.get(deal__state="waiting").deal.cards == cards(2)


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
