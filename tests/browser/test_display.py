"""What every page shares, under the settings and proxies that change how a browser behaves."""

from base64 import b64encode

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE

LIGHTNESS = """async png => {
    const picture = Object.assign(new Image(), {src: `data:image/png;base64,${png}`});
    await picture.decode();
    const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    const {data} = canvas.getImageData(0, 0, picture.width, picture.height);
    return Array.from({length: data.length / 4},
        (_, i) => 0.21 * data[4 * i] + 0.72 * data[4 * i + 1] + 0.07 * data[4 * i + 2]);
}"""


def assert_dark_on_light(card):
    """By its pixels, since a browser's own darkening does not show in computed styles."""
    pixels = sorted(card.page.evaluate(LIGHTNESS, b64encode(card.screenshot()).decode()))
    ink, face = pixels[len(pixels) // 10], pixels[len(pixels) // 2]
    assert ink < 60
    assert face > 180


def choose_theme(page, theme):
    page.goto("/preferences/")
    page.get_by_role("radio", name=theme).check()
    page.get_by_role("button", name="Save").click()
    expect(page.locator("html")).to_have_attribute("data-theme", theme.lower())


def test_a_theme_overrides_the_system_and_auto_follows_it(phone):
    paper = {"light": "rgb(248, 242, 230)", "dark": "rgb(16, 25, 27)"}
    for theme in ("Dark", "Light", "Auto"):
        choose_theme(phone, theme)
        for system in paper:
            phone.emulate_media(color_scheme=system)
            colour = paper.get(theme.lower(), paper[system])
            expect(phone.locator("body")).to_have_css("background-color", colour)


def test_automatic_dark_mode_leaves_cards_readable(phone):
    devtools = phone.context.new_cdp_session(phone)
    devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    for theme in ("Dark", "Light", "Auto"):
        choose_theme(phone, theme)
        for system in ("light", "dark"):
            phone.emulate_media(color_scheme=system)
            assert_dark_on_light(phone.locator(".card.suit-S").first)


@pytest.mark.parametrize("system", ["light", "dark"])
def test_forced_colours_show_cards_and_what_is_chosen(open_page, system):
    page = open_page(forced_colors="active", color_scheme=system)
    page.goto("/preferences/")
    assert_dark_on_light(page.locator(".card.suit-S").first)
    choice = page.get_by_role("radio", name="Dark")
    before = choice.screenshot()
    choice.check()
    choice.blur()
    assert choice.screenshot() != before


def test_forms_work_behind_a_proxy_that_strips_the_referrer(phone):
    def strip(route):
        reply = route.fetch()
        route.fulfill(response=reply, headers=reply.headers | {"referrer-policy": "no-referrer"})

    phone.route("**/preferences/", strip, times=1)
    choose_theme(phone, "Dark")


@pytest.mark.parametrize("script", [True, False])
def test_the_menu_opens_and_a_tap_elsewhere_closes_it(open_page, script):
    page = open_page(**PHONE, java_script_enabled=script)
    page.goto("/course/order/")
    menu = page.locator(".site-menu summary")
    link = page.locator(".site-nav").get_by_text("You")
    expect(link).to_be_hidden()
    menu.tap()
    expect(link).to_be_visible()
    page.touchscreen.tap(20, 600)
    expect(link).to_be_hidden()
    menu.tap()
    link.tap()
    expect(page).to_have_url("/bests/")


def test_away_from_the_table_each_of_six_places_is_one_tap_away(phone):
    phone.goto("/tips/")
    links = phone.locator(".site-nav a")
    expect(links).to_have_text(["Daily", "Puzzles", "Race", "Leaderboard", "Learn", "You"])
    for link in links.all():
        expect(link).to_be_in_viewport(ratio=1)
    expect(phone.locator(".site-nav [aria-current]")).to_have_text("Learn")
    expect(phone.locator(".place-tabs [aria-current]")).to_have_text("Tips")


def test_the_menu_by_keyboard(phone, check_accessibility):
    phone.goto("/course/order/")
    menu, links = phone.locator(".site-menu summary"), phone.locator(".site-nav a")
    menu.press("Enter")
    check_accessibility(phone)
    phone.keyboard.press("Tab")
    expect(links.first).to_be_focused()
    phone.keyboard.press("Escape")
    expect(links.first).to_be_hidden()
    expect(menu).to_be_focused()
    menu.press("Enter")
    links.last.press("Tab")
    expect(links.first).to_be_hidden()
