from playwright.sync_api import expect

from game.puzzles.attempts import start_rated_puzzle
from game.puzzles.models import Attempt
from game.ratings.models import Rating
from tests.browser.table import Table, resume
from tests.helpers import make_player
from tests.puzzles.builders import losing_line, make_puzzle


def begin(table, button):
    """Press a button that deals a puzzle, and give its game."""
    with table.page.expect_navigation():
        table.button(button).click()
    expect(table.page.locator("#table.scripted")).to_be_visible()
    return Attempt.objects.latest("pk").game


def test_a_guest_solves_one_puzzle_and_fails_the_next(
    live_server, either_page, check_accessibility
):
    make_puzzle(700, size=5), make_puzzle(1000, size=8)
    page, table = either_page, Table(either_page, "/puzzles/")
    first = begin(table, "Solve your first puzzle")
    expect(page.locator("#try")).to_contain_text("Rated")
    table.play(*first.deal.solution)
    expect(page.get_by_role("heading", name="Solved!")).to_be_visible()
    raised = Rating.objects.get().points
    expect(page.locator("#rating")).to_contain_text(f"{raised}? +{raised - 1000}")
    expect(page.get_by_role("link", name="Play Relaxed")).to_be_visible()
    check_accessibility(page)

    page.evaluate("window.isSamePage = true")
    table.button("Next puzzle").dblclick()
    expect(page.get_by_text("Fold 8 cards into one pile")).to_be_visible()
    second = Attempt.objects.latest("pk").game
    table.shows(second.row)
    assert page.evaluate("[window.isSamePage, location.pathname]") == [True, f"/games/{second.id}/"]
    assert str(second.id) in table.button("Hint").get_attribute("formaction")
    line = losing_line(second.row)
    table.play(line[0])
    table.saved(1)
    page.goto("/puzzles/")
    table.shows(second.row.play(line[0]))
    table.play(*line[1:])
    expect(page.get_by_role("heading", name="No moves left")).to_be_visible()
    lowered = Rating.objects.get().points
    expect(page.locator("#rating")).to_contain_text(f"{lowered}? \N{MINUS SIGN}{raised - lowered}")

    table.button("Try again").click()
    table.shows(second.row)
    table.play(*second.deal.solution)
    expect(page.get_by_role("heading", name="You got there")).to_be_visible()
    assert Rating.objects.get().points == lowered
    page.locator("#rating").click()
    expect(page.get_by_role("img", name=f"which is now {lowered}")).to_be_visible()
    check_accessibility(page)


def test_an_undo_ends_the_try_on_the_page_and_the_largest_row_fits_a_phone(phone, sign_in):
    make_puzzle(size=18)
    game = start_rated_puzzle(make_player("ann"))
    table = resume(phone, sign_in, game)
    expect(table.pile(game.row.tops[-1])).to_be_in_viewport(ratio=1)
    expect(table.button("Give up")).to_be_in_viewport(ratio=1)
    table.play(game.deal.solution[0])
    table.button("Undo").click()
    expect(phone.locator("#try")).to_contain_text("You took a move back")
    expect(table.button("Next puzzle")).to_be_in_viewport(ratio=1)
    expect(table.button("Give up")).to_have_count(0)
