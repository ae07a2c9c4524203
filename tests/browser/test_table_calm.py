"""The clue, the ending, the way on from a dead end, the picker and the sound."""

import pytest
from playwright.sync_api import expect

from game.deals.models import Deal
from game.play.games import practise_deal
from game.play.models import Player
from game.play.retries import latest_untried
from tests.browser.conftest import PHONE
from tests.browser.table import Table, resume
from tests.helpers import NOON, make_daily, make_deal, make_player, play_daily, play_until_stuck

LISTEN = """
    window.heard = { notes: [], buzzes: 0, noises: 0 };
    const start = AudioScheduledSourceNode.prototype.start;
    OscillatorNode.prototype.start = function (when) {
        if (this.detune.value > 0) heard.notes.push(this.frequency.value);
        start.call(this, when);
    };
    const startNoise = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when) {
        heard.noises++;
        startNoise.call(this, when);
    };
    navigator.vibrate = () => heard.buzzes++;
"""
CUT_OFF = """() => [...document.querySelectorAll(".screen :is(h1, h2, p, a, button, #standing)")]
    .filter((each) => each.offsetParent && !each.closest("#row, .visually-hidden"))
    .filter((each) => each.getBoundingClientRect().right > innerWidth
        || each.scrollWidth > each.clientWidth + 1)
    .map((each) => each.textContent)"""


@pytest.fixture(autouse=True)
def daily(transactional_db, time_machine):
    time_machine.move_to(NOON, tick=False)
    return make_daily(seed=1)


def test_the_clue_warns_explains_itself_and_can_be_hidden(phone, daily, check_accessibility):
    move = daily.deal.solution[0]
    Deal.objects.update(clue=move.target.rank)
    table = Table(phone)
    table.play(move)
    table.button("Keep it uncovered").tap()
    expect(phone.locator("#row .sweeper")).to_have_count(4)

    phone.locator("#clue").tap()
    expect(phone.get_by_role("link", name="Show me how")).to_be_visible()
    check_accessibility(phone)
    with phone.expect_response("**/switch/"):
        table.button("Hide the clue").tap()

    expect(phone.locator("#clue")).to_be_hidden()
    expect(phone.locator("#row .sweeper")).to_have_count(0)
    assert Player.objects.get().preferences == {"hide_clue": True}
    table.play(move)
    table.saved(1)


def test_with_few_piles_left_the_clues_cards_are_covered_without_a_question(phone, sign_in, daily):
    move = daily.deal.solution[44]
    Deal.objects.update(clue=move.target.rank)
    table = resume(phone, sign_in, play_daily(make_player("tester"), daily, 8))

    table.play(move)

    table.saved(45)


def test_a_dead_end_leads_back_to_an_untried_move_and_marks_the_tried_one(phone, sign_in, daily):
    game = play_until_stuck(play_daily(make_player("tester"), daily, 20))
    cursor, (tried,) = latest_untried(game)
    table = resume(phone, sign_in, game)

    table.button("Undo and keep trying").tap()

    back = table.saved(game.version + 1)
    assert back.cursor == cursor
    assert len(back.row.legal_moves()) > 1
    phone.reload()
    expect(phone.locator("#row .tried")).to_have_attribute("data-top", str(tried.source))


def test_the_second_of_two_taps_on_a_button_picks_up_no_pile(phone, sign_in, daily):
    table = resume(phone, sign_in, play_daily(make_player("ada"), daily, 50))
    table.press_under_more("Restart")
    box = table.button("Stay here").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    table.double_tap_at(x, y)

    expect(table.button("Stay here")).to_be_hidden()
    assert phone.evaluate("([x, y]) => !!document.elementFromPoint(x, y).closest('.pile')", [x, y])
    assert phone.locator("#row .selected").count() == 0


@pytest.mark.parametrize("locale", ["en", "de"])
def test_every_ending_fits_a_phone_in_fifty_words(open_page, sign_in, daily, locale):
    make_daily(level="relaxed")
    Deal.objects.filter(pk=daily.deal_id).update(clue="7")
    page = open_page(**PHONE, locale=locale)
    resume(page, sign_in, play_daily(make_player("playing"), daily, 40))
    assert page.evaluate(CUT_OFF) == []
    for name, piles in [("winner", 1), ("stuck", 20)]:
        resume(page, sign_in, play_until_stuck(play_daily(make_player(name), daily, piles)))
        ending = page.locator(".ending")

        expect(ending.locator(".streak")).to_be_visible()
        expect(ending).to_be_in_viewport(ratio=1)
        expect(ending.locator(".button:visible")).to_have_count(2)
        assert len(page.locator(".screen").inner_text().split()) <= 50
        assert page.evaluate(CUT_OFF) == []


def test_an_early_dead_end_leaves_its_cards_and_its_ending_in_sight(open_page, sign_in, daily):
    # No card matches another that is one or three places away, except for the last two.
    cards = [f"{'A23456789'[place % 9]}{'CDHS'[place % 4]}" for place in range(29)]
    deal = make_deal(use="practice", cards=" ".join([*cards, "KC"]))
    game = practise_deal(make_player("tester"), deal)
    page = open_page(**PHONE, locale="de")

    resume(page, sign_in, play_until_stuck(game))

    expect(page.locator(".ending")).to_be_in_viewport(ratio=1)
    assert page.locator("#row .pile").count() > 27


def test_a_phone_has_three_buttons_no_keyboard_help_and_a_picker_below_the_cards(phone):
    table = Table(phone)
    expect(phone.locator(".controls > :visible")).to_have_text(["Undo", "Hint", "More"])
    expect(phone.get_by_role("heading", name="Keyboard")).to_be_hidden()

    table.press_under_more("Mark cards")

    last, picker = (phone.locator(part).last.bounding_box() for part in ("#row li", "#plan"))
    assert last["y"] + last["height"] <= picker["y"]
    phone.keyboard.press("Escape")
    expect(table.button("More")).to_be_focused()


def test_six_piles_lie_on_one_line(either_page, sign_in, daily):
    table = resume(either_page, sign_in, play_daily(make_player("tester"), daily, 6))

    assert len({table.centre(top)[1] for top, _ in table.shown()}) == 1


@pytest.mark.parametrize(("motion", "buzzes"), [("reduce", 0), ("no-preference", 4)])
def test_once_turned_on_the_notes_climb_to_a_chord(open_page, sign_in, daily, motion, buzzes):
    page = open_page(**PHONE, reduced_motion=motion)
    page.add_init_script(LISTEN)
    table = resume(page, sign_in, play_daily(make_player("tester"), daily, 6))
    silent, *moves = daily.deal.solution[-5:]
    table.play(silent)
    table.saved(47)
    assert page.evaluate("heard") == {"notes": [], "buzzes": 0, "noises": 0}

    table.button("Sound").tap()
    page.wait_for_function("() => heard.notes.length")
    page.reload(wait_until="networkidle")
    for move in moves:
        table.pile(move.source).tap()
        table.pile(move.target).tap()
    table.saved(51)

    heard = page.evaluate("heard")
    folds, chord = heard["notes"][:3], heard["notes"][3:]
    assert folds == sorted(folds)
    assert folds[0] < folds[-1]
    assert (len(set(chord)), heard["noises"], heard["buzzes"]) == (5, 1, buzzes)
