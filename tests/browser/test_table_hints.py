"""Suggestions on an open daily, and the solver's hints everywhere else."""

import re

import pytest
from playwright.sync_api import expect

from game.coach.models import Hint
from game.deals.models import Deal
from game.play.games import open_contest, practise_deal
from game.play.models import Exposure, Game
from game.rules import parse_move
from game.rules.suggestions import suggest
from tests.browser.conftest import PHONE
from tests.browser.table import Table, resume
from tests.helpers import (
    NOON,
    answer_waiting,
    make_daily,
    make_deal,
    make_player,
    play_until_stuck,
    run,
)


@pytest.fixture(autouse=True)
def daily(transactional_db, time_machine):
    time_machine.move_to(NOON, tick=False)
    return make_daily(seed=1)


@pytest.fixture
def game():
    """Practice, ten piles from the end of a winning line."""
    deal = make_deal(seed=3, use=Deal.Use.PRACTICE)
    return run(practise_deal(make_player("tester"), deal), *deal.solution[:42])


@pytest.fixture
def nearly_stuck(daily):
    """A game on the open daily, and the move after which none is left."""
    game = open_contest(make_player("tester"), daily)
    row, line = game.row, []
    while moves := row.legal_moves():
        line.append(moves[0])
        row = row.play(moves[0])
    return run(game, *line[:-1]), line[-1]


def answer_hint(table):
    expect(table.note).to_contain_text("Thinking")
    answer_waiting()


def expect_marked(page, move):
    expect(page.locator(".hint-source")).to_have_attribute("data-top", str(move.source))
    expect(page.locator(".hint-target")).to_have_attribute("data-top", str(move.target))


def test_hint_on_an_open_daily_marks_a_suggestion_at_once_and_costs_nothing(
    phone, daily, check_accessibility
):
    table, row = Table(phone), daily.deal.row
    # The first is asked before there is a game, and the second after the page has made one.
    for version in (1, 2):
        table.button("Hint").click()

        move = suggest(row)
        expect_marked(phone, move)
        expect(table.speech).to_contain_text("A suggestion.")
        expect(table.speech).to_contain_text(f"Move {move.source.name} onto {move.target.name}")
        expect(phone.get_by_role("dialog")).to_have_count(0)
        check_accessibility(phone)

        table.play(move)
        row = row.play(move)
        assert table.saved(version).result.piles == len(row)
    assert not Hint.objects.exists()
    assert not Exposure.objects.exists()


def test_without_a_script_hint_marks_a_suggestion_which_can_be_played(open_page, daily):
    page, row = open_page(java_script_enabled=False), daily.deal.row
    page.goto("/")
    for _ in range(2):
        page.get_by_role("button", name="Hint").click()

        move = suggest(row)
        expect_marked(page, move)
        expect(page.locator("#note")).to_contain_text("A suggestion.")

        page.click(".hint-source")
        page.get_by_role("button", name=f"Move onto {move.target.name}").click()
        row = row.play(move)
        expect(page.locator("#row .pile")).to_have_count(len(row))
    assert Game.objects.get().result.piles == 50
    assert not Exposure.objects.exists()


@pytest.mark.parametrize("arrives_by", ["a page", "a move's reply"])
def test_a_stuck_player_is_told_in_their_own_time_when_the_review_opens(
    open_page, sign_in, nearly_stuck, arrives_by
):
    game, last = nearly_stuck
    page = open_page(**PHONE, timezone_id="Pacific/Auckland", locale="en-US")

    if arrives_by == "a page":
        resume(page, sign_in, run(game, last))
    else:
        resume(page, sign_in, game).play(last)

    # It closes on Tuesday at noon, UTC.
    expect(page.locator(".sealed")).to_contain_text(re.compile(r"on Wed, \w+ \d+, 1:00\sAM"))
    expect(page.get_by_role("button", name="Review the game")).to_have_count(0)


def test_a_stuck_player_gets_a_practice_deal_with_exact_hints_from_the_ending(
    phone, sign_in, nearly_stuck
):
    game, last = nearly_stuck
    deal = make_deal(seed=3, use=Deal.Use.POOL)
    table = resume(phone, sign_in, game)
    table.play(last)

    phone.get_by_text("Details").tap()
    table.button("Practise with exact hints").tap()

    expect(phone.get_by_role("heading", level=1)).to_have_text("Classic practice")
    phone.wait_for_load_state()
    table.button("Hint").tap()
    answer_hint(table)
    expect(table.note).to_contain_text("You can still win.")
    expect_marked(phone, parse_move(Hint.objects.get().move))
    assert Exposure.objects.get().deal == deal


def test_a_hint_in_practice_polls_and_marks_the_move(phone, sign_in, game, check_accessibility):
    table = resume(phone, sign_in, game)

    table.button("Hint").click()
    answer_hint(table)

    move = parse_move(Hint.objects.get().move)
    expect(table.speech).to_have_text(
        f"You can still win. Move {move.source.name} onto {move.target.name}"
    )
    expect_marked(phone, move)
    check_accessibility(phone)


def test_a_lost_game_is_undone_to_the_last_position_that_could_win(desktop, sign_in):
    game = practise_deal(make_player("tester"), make_deal(seed=2, use="practice"))
    game = play_until_stuck(game)
    table = resume(desktop, sign_in, game)

    table.button("Hint").click()
    answer_hint(table)
    desktop.get_by_role("button", name="where you could still win").click()

    assert table.saved(game.version + 1).cursor == Hint.objects.get().rewind_to


def test_a_hint_for_a_position_that_was_left_is_dropped(desktop, sign_in, game):
    table = resume(desktop, sign_in, game)
    table.button("Hint").click()
    expect(table.note).to_contain_text("Thinking")
    late = []

    def delay_hints(route):
        answer_waiting()
        late.append((route, route.fetch()))
        desktop.evaluate("window.isLate = true")

    desktop.route("**/hint/", delay_hints)
    desktop.wait_for_function("() => window.isLate")
    table.button("Undo").click()
    table.saved(game.version + 1)
    route, reply = late[0]
    assert "You can still win" in reply.text()

    route.fulfill(response=reply)

    expect(table.button("Hint")).not_to_have_attribute("aria-busy", "true")
    expect(desktop.locator(".hint-source")).to_have_count(0)
    table.saved(game.version + 1)
