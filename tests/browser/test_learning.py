"""Working through a review and the course, as a player would."""

from playwright.sync_api import expect

from game.coach import reviews
from game.coach.models import Review
from game.deals.models import Deal
from game.play.games import practise_deal
from game.puzzles.course.lessons import LESSONS
from game.solver.search import solve
from tests.browser.table import Table
from tests.helpers import answer_waiting, make_deal, make_player, play_until_stuck


def follow(page, name):
    page.get_by_role("link", name=name).click()
    page.wait_for_load_state()


def test_work_through_a_review(either_page, sign_in, check_accessibility):
    page, player = either_page, make_player("player1")
    sign_in(page, player.user)
    game = play_until_stuck(practise_deal(player, make_deal(seed=2, use=Deal.Use.PRACTICE)))
    table = Table(page, f"/games/{game.id}/review/")
    with page.expect_response(lambda response: response.status == 202):
        table.button("Review my moves").click()
    answer_waiting()
    expect(page.get_by_role("heading", name="Find a move that keeps the win")).to_be_visible()
    expect(page.locator("#table.scripted")).to_be_visible()
    review = Review.objects.get()
    turn, choices = reviews.turning_point(review), reviews.choices(review)

    table.play(turn.played)
    expect(table.note).to_contain_text("loses the win")
    expect(table.speech).to_contain_text("loses the win")
    expect(table.button("Try again")).to_be_in_viewport()
    check_accessibility(page)
    table.button("Try again").click()
    table.shows(reviews.row_at(review, turn))
    table.play(turn.best)
    expect(table.note).to_contain_text("keeps the win")

    follow(page, "See how it wins")
    page.get_by_label("Moves made").press("End")
    expect(page.get_by_text("The end: 1 pile")).to_be_visible()
    follow(page, "The whole review")
    kept = sum(bool(choice.line) for choice in choices)
    expect(page.get_by_text(f"{kept} of {len(choices)} moves kept the win")).to_be_visible()
    expect(page.locator(".choice-list li")).to_have_count(len(choices))
    check_accessibility(page)


def test_a_lesson_explains_a_slip_and_is_ticked_off(phone, check_accessibility):
    table = Table(phone, "/course/")
    follow(phone, "Start the course")
    table.tap("TS", "2S")
    expect(table.note).to_contain_text("can never move or be covered")
    check_accessibility(phone)
    table.button("Take it back").click()
    for drill, onward in zip(LESSONS[0].drills, ("Next row", "Next lesson"), strict=True):
        table.shows(drill.start)
        table.play(*solve(drill.start, 1).moves)
        expect(phone.get_by_role("link", name=onward)).to_be_in_viewport()
        follow(phone, onward)
    follow(phone, "Course")
    expect(phone.locator(".syllabus .finished")).to_have_count(1)
    check_accessibility(phone)


def test_the_whole_game_survives_a_stray_move_and_a_reload_and_is_won(phone):
    drill, table = LESSONS[-1].drills[0], Table(phone, "/course/whole-game/")
    expect(phone.locator("#row .sweeper")).to_have_count(4)
    table.tap("2C", "JC")
    expect(table.note).to_contain_text("That may win too")
    table.shows(drill.start)
    table.play(*drill.guided[:3])
    expect(phone.locator("[name=version]")).to_have_value("3")
    phone.reload()
    table.shows(drill.start.replay(drill.guided[:3]))
    for piles in (32, 18, 12):
        follow(phone, "Skip ahead")
        expect(phone.locator("#row .pile")).to_have_count(piles)
    table.play(*solve(drill.start.replay(drill.guided), 1).moves)
    expect(table.note).to_contain_text("All 52 cards in one pile")
