from datetime import timedelta

import pytest
from django.contrib.auth import get_user_model
from django.utils import timezone
from playwright.sync_api import expect

from accordion_site.owner.identity import logos
from accordion_site.owner.models import Identity
from accordion_site.owner.tasks import take_census
from game.play.models import Game
from tests.browser.test_weight import weight_of
from tests.helpers import make_daily, make_deal, make_player
from tests.owner.identities import forget_identity, noise, picture, set_identity

LONG_NAME = "The Wednesday Evening Patience Club 1923"
BANNER = "The spring cup starts on Saturday at noon, and everyone may enter. [How to win](/tips/)"


@pytest.fixture(autouse=True)
def _plain_identity_afterwards():
    yield
    forget_identity()


@pytest.fixture
def club(live_server):
    make_daily(seed=1)
    return set_identity(
        name=LONG_NAME, accent="#aa3300", banner=BANNER, **logos.redraw(picture(noise()))
    )


@pytest.mark.parametrize("size", [(360, 560), (360, 600), (390, 740), (740, 360), (1366, 650)])
def test_the_table_still_fits_with_a_long_name_and_a_banner(open_page, club, size):
    page = open_page(viewport=dict(zip(["width", "height"], size, strict=True)))
    page.goto("/")
    expect(page.locator("#row li")).to_have_count(52)
    for part in ("#row li:last-child", ".dock > .controls", ".banner summary", ".brand"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]
    page.locator(".banner summary").click()
    page.get_by_role("link", name="How to win").click()
    expect(page.locator(".banner p")).to_be_visible()


def test_the_first_load_stays_under_100_kb_with_everything_set(phone, club, check_accessibility):
    replies = []
    phone.on("response", lambda reply: replies.append(reply))
    phone.goto("/", wait_until="networkidle")
    weights = {reply.url: weight_of(reply) for reply in replies}
    assert sum(weights.values()) < 100_000, weights
    check_accessibility(phone)


def test_the_owner_names_the_site_and_reads_its_audience(either_page, sign_in, check_accessibility):
    page, deal = either_page, make_deal()
    for number in range(9):
        player = make_player()
        for days in (2 * number + 1, 3 * number + 2):
            begun = timezone.now() - timedelta(days=days)
            Game.objects.create(player=player, deal=deal, kind="practice", started_at=begun)
    take_census()
    sign_in(page, get_user_model().objects.create_superuser("olive"))
    page.goto("/admin/")
    expect(page.locator(".plot svg")).to_have_count(4)
    check_accessibility(page)
    page.get_by_label("Admin").get_by_role("link", name="Identity").click()
    page.get_by_label("Name", exact=True).fill("Fold Club")
    logo = {"name": "logo.png", "mimeType": "image/png", "buffer": picture().read()}
    page.get_by_label("Logo", exact=True).set_input_files(logo)
    page.get_by_label("Until (UTC)").fill("2099-01-02T03:04")
    page.get_by_role("button", name="Save").dblclick()
    expect(page.get_by_role("status").first).to_contain_text("Saved.")
    expect(page.get_by_label("Until (UTC)")).to_have_value("2099-01-02T03:04")
    check_accessibility(page)
    page.goto("/about/")
    expect(page.locator(".brand")).to_have_text("Fold Club")
    expect(page.locator(".brand img")).to_have_js_property("naturalWidth", 64)
    check_accessibility(page)


def test_back_and_save_does_not_overwrite_newer_terms(desktop, sign_in, django_user_model):
    sign_in(desktop, django_user_model.objects.create_superuser("boss"))
    desktop.goto("/admin/identity/")
    desktop.get_by_label("Terms").fill("Mine")
    with desktop.expect_navigation():
        desktop.get_by_role("link", name="About", exact=True).click()
    set_identity(terms="Newer")
    desktop.go_back()
    expect(desktop.get_by_label("Terms")).to_have_value("Mine")
    desktop.get_by_role("button", name="Save").click()
    expect(desktop.get_by_role("alert")).to_contain_text("Somebody saved this page")
    assert Identity.objects.get().terms == "Newer"
