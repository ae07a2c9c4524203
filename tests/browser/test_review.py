import pytest
from playwright.sync_api import expect

from game.deals.models import Deal
from game.play.games import practise_deal
from game.play.models import Game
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
    expect(phone.get_by_role("heading", level=1)).to_contain_text("lost the win")
    check_accessibility(phone)

    phone.get_by_label("Moves made").fill("3")
    expect(phone.locator("#replay-caption")).to_contain_text("Move 4 of")
    following = phone.get_by_role("link", name="Next move")
    following.press("Enter")
    expect(phone.locator("#replay .pile")).to_have_count(48)
    expect(following).to_be_focused()
    expect(phone.get_by_label("Moves made")).to_have_value("4")

    with phone.expect_navigation():
        phone.get_by_role("button", name="Play on from here").click()
    assert Game.objects.exclude(pk=game.pk).get().moves_made == game.state.moves[:4]


def test_the_solvers_line_ends_at_one_pile(phone, game, check_accessibility):
    phone.goto(f"/games/{game.id}/solution/")
    check_accessibility(phone)
    phone.get_by_role("button", name="Show the line").click()
    expect(phone.locator("#replay .pile")).to_have_count(52)
    check_accessibility(phone)
    phone.get_by_label("Moves made").fill("51")
    expect(phone.locator("#replay-caption")).to_contain_text("The end: 1 pile")
