import re

import pytest
from playwright.sync_api import expect

from game.coach.models import Review
from game.coach.reviews import ask_review
from game.deals.models import Deal
from game.play.games import practise_deal
from game.play.models import Game
from tests.browser.conftest import PHONE
from tests.helpers import answer_waiting, make_deal, make_player, play_until_stuck


@pytest.fixture
def game(phone, sign_in):
    player = make_player("player1")
    sign_in(phone, player.user)
    return play_until_stuck(practise_deal(player, make_deal(seed=2, use=Deal.Use.PRACTICE)))


def test_review_a_lost_game_step_through_it_and_play_on(phone, game, check_accessibility):
    phone.goto(f"/games/{game.id}/review/")
    check_accessibility(phone)
    with phone.expect_response(lambda response: response.status == 202):
        phone.get_by_role("button", name="Review my moves").click()
    answer_waiting()
    phone.get_by_role("link", name="Show the answer").click()
    expect(phone.get_by_role("heading", level=1)).to_contain_text("lost the win")
    check_accessibility(phone)

    phone.get_by_label("Moves made").fill("3")
    expect(phone.get_by_text("Move 4 of")).to_be_visible()
    following = phone.get_by_role("link", name="Next move")
    following.press("Enter")
    expect(phone.locator("#replay .pile")).to_have_count(48)
    expect(following).to_be_focused()
    expect(phone.get_by_label("Moves made")).to_have_value("4")

    phone.get_by_role("button", name="Play on from here").click()
    expect(phone.locator("#row .pile")).to_have_count(48)
    assert Game.objects.exclude(pk=game.pk).get().moves_made == game.state.moves[:4]


def test_the_solvers_line_ends_at_one_pile(phone, game, check_accessibility):
    phone.goto(f"/games/{game.id}/solution/")
    check_accessibility(phone)
    phone.get_by_role("button", name="Show the solution").click()
    expect(phone.locator("#replay .pile")).to_have_count(52)
    check_accessibility(phone)
    phone.get_by_label("Moves made").fill("51")
    expect(phone.get_by_text("The end: 1 pile")).to_be_visible()


@pytest.fixture
def review_url(game):
    ask_review(game.player, game.id)
    answer_waiting()
    ask_review(game.player, game.id)
    return f"/games/{game.id}/review/"


@pytest.mark.parametrize("locale", ["en", "de"])
def test_a_whole_row_and_many_moves_fit_two_screens(open_page, sign_in, game, review_url, locale):
    Review.objects.update(choices=(Review.objects.get().choices * 24)[:24])
    page = open_page(**PHONE, locale=locale)
    sign_in(page, game.player.user)

    page.goto(f"{review_url}?step=0")

    expect(page.locator("#replay .pile")).to_have_count(52)
    expect(page.locator(".choice-list li")).to_have_count(24)
    assert page.evaluate("document.documentElement.scrollHeight") <= 2 * 640


def seen(page):
    """Everything on a review that depends on the step."""
    return {
        "caption": page.locator("#replay-caption").inner_text(),
        "row": page.locator("#replay .row").inner_html(),
        "slider": page.get_by_label("Moves made").input_value(),
        "marker": page.locator(".outlook circle:visible").evaluate("circle => circle.outerHTML"),
        "play on": [
            button.get_attribute("value")
            for button in page.get_by_role("button", name="Play on from here").all()
        ],
        "links": page.locator(".replay-controls a").evaluate_all(
            "links => links.map(link => [link.href, link.getAttribute('aria-disabled')])"
        ),
    }


def test_a_review_steps_offline_to_what_the_server_draws_without_a_script(
    phone, open_page, sign_in, game, review_url
):
    plain = open_page(**PHONE, java_script_enabled=False)
    sign_in(plain, game.player.user)
    phone.goto(f"{review_url}?step=0")
    plain.goto(f"{review_url}?step=11")
    phone.context.set_offline(True)

    for _ in range(12):
        phone.get_by_role("link", name="Next move").tap()
    plain.get_by_role("link", name="Next move").tap()
    plain.wait_for_url("**step=12#replay")
    assert seen(phone) == seen(plain)
    assert "Move 13 of" in seen(phone)["caption"]
    assert seen(phone)["play on"] == ["12"]

    for page in (phone, plain):
        page.get_by_label("Moves made").press("End")
    plain.get_by_role("button", name="Go", exact=True).tap()
    plain.wait_for_url(f"**step={game.cursor}#replay")
    assert seen(phone) == seen(plain)
    assert seen(phone)["play on"] == []

    for page in (phone, plain):
        page.get_by_role("link", name=re.compile(r"Move \d+ \(\+")).first.tap()
    expect(plain.get_by_text("The end:")).to_be_hidden()
    plain.wait_for_load_state()
    assert seen(phone) == seen(plain)


def test_play_keeps_to_its_speed_and_stops_at_a_step_by_hand_or_at_the_end(phone, game, review_url):
    phone.set_viewport_size({"width": 768, "height": 900})
    phone.clock.install(time=0)
    phone.goto(f"{review_url}?step=0")
    phone.clock.pause_at(3600)
    slider, play = phone.get_by_label("Moves made"), phone.locator("#replay-play")

    def step_after(milliseconds):
        phone.clock.run_for(milliseconds)
        return int(slider.input_value())

    play.tap()
    expect(play).to_have_accessible_name("Pause")
    assert step_after(2400) == 3
    phone.get_by_label("Speed").select_option("4×")
    assert step_after(2400) == 11
    play.press("ArrowLeft")
    assert step_after(2400) == 10
    slider.press("Space")
    assert step_after(20_000) == game.cursor
    expect(play).to_have_accessible_name("Play")
    play.tap()
    assert step_after(300) == 1


def test_a_reload_keeps_the_step_and_back_leaves_the_review(phone, review_url):
    phone.emulate_media(reduced_motion="no-preference")
    phone.goto("/how-to-play/")
    phone.goto(f"{review_url}?step=0")
    for key in ("ArrowLeft", "ArrowRight", "ArrowRight"):
        phone.keyboard.press(key)
    phone.wait_for_url("**step=2#replay")
    phone.reload()
    expect(phone.locator("#replay .pile")).to_have_count(50)
    phone.go_back()
    expect(phone).to_have_url("/how-to-play/")


@pytest.mark.parametrize("asked_on", ["the table", "its own page"])
def test_back_from_a_review_leads_to_the_game(phone, game, asked_on):
    phone.goto(f"/games/{game.id}/")
    with phone.expect_response(lambda response: response.status == 202):
        if asked_on == "the table":
            phone.locator("[formaction$='/review/']").evaluate("button => button.click()")
        else:
            phone.goto(f"/games/{game.id}/review/")
            phone.get_by_role("button", name="Review my moves").click()
    answer_waiting()
    phone.get_by_role("link", name="Show the answer").click()
    expect(phone.get_by_role("heading", level=1)).to_contain_text("lost the win")
    phone.wait_for_load_state()
    expect(phone.locator(".row")).to_have_count(1)
    assert phone.evaluate("document.documentElement.scrollHeight") <= 2 * 640
    phone.go_back()
    expect(phone).to_have_url(f"/games/{game.id}/")


def test_back_to_a_page_that_answered_a_form_sends_nothing_again(phone, game):
    phone.goto("/accounts/tokens/")
    phone.get_by_role("button", name="Create a token").click()
    expect(phone.locator(".secret")).to_be_visible()
    phone.get_by_role("link", name="About").click()
    phone.wait_for_url("/about/")
    assert phone.go_back().request.method == "GET"
    expect(phone.get_by_role("button", name="Revoke")).to_have_count(1)
    expect(phone.locator(".secret")).to_have_count(0)
