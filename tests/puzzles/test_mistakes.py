from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from common.refusals import NotFound, Unavailable
from game.coach.models import Review
from game.coach.reviews import ask_review, turning_point
from game.deals.models import Contest, Deal
from game.play.carry_over import carry_over
from game.play.games import open_contest, practise_deal
from game.puzzles.attempts import give_up, start_rated_puzzle
from game.puzzles.mistakes import start_mistake, unsolved_mistakes
from game.puzzles.models import Mistake, Puzzle
from game.puzzles.tasks import prepare_mistakes
from game.ratings.models import RatingChange
from game.rules import UNDO, Level
from tests.helpers import answer_waiting, make_contest, make_deal, make_player, run
from tests.leaderboard.builders import visitor
from tests.puzzles.builders import can_win, fail, losing_line, make_puzzle, outcome, review, solve

pytestmark = pytest.mark.django_db

# Five piles are hard to miss in the deals that `make_deal` builds.
SHORT_RELAXED = {"cards": "KD 7H TD JH JS 4H 5D 4S TH KH", "line": "4S>JS 4H>4S 4H>JH KH>4H KH>KD"}


def lose_late(game):
    """Follow the solver until late in the game, and then make a move that loses the win."""
    deal = game.deal
    for step in reversed(range(len(deal.solution) - 3)):
        row = deal.row.replay(deal.solution[:step])
        for move in row.legal_moves():
            if not can_win(row.play(move), deal.goal):
                return run(game, *deal.solution[:step], move)
    raise AssertionError("Choose another seed.")


def lost_practice(player, level=Level.CLASSIC, seed=1, **cards):
    deal = make_deal(level, seed=seed, use=Deal.Use.PRACTICE, **cards)
    return lose_late(practise_deal(player, deal))


def close(contest, after=timedelta()):
    Contest.objects.filter(pk=contest.pk).update(closes_at=timezone.now() + after)


@pytest.mark.parametrize(("level", "cards"), [(Level.CLASSIC, {}), (Level.RELAXED, SHORT_RELAXED)])
def test_a_turning_point_comes_back_unrated_until_it_is_solved_in_one_go(level, cards):
    player = make_player()
    lost = review(lost_practice(player, level, **cards))
    with pytest.raises(Unavailable):
        start_mistake(player)
    prepare_mistakes()
    game = start_mistake(player)
    assert game.row.tops == lost.deal.row.replay(lost.moves_made[:-1]).tops
    assert (game.deal.goal, start_mistake(player)) == (level.goal, game)
    assert solve(run(game, game.deal.solution[0], UNDO)).status == "won"
    again = start_mistake(player)
    assert (again.deal, again.version) == (game.deal, 0)
    solve(again)
    with pytest.raises(NotFound):
        start_mistake(player)
    assert not RatingChange.objects.exists()
    assert not Puzzle.objects.exists()


def test_a_mistake_that_is_given_up_goes_behind_the_others():
    player = make_player()
    for seed in (1, 2):
        review(lost_practice(player, seed=seed))
    prepare_mistakes()
    first, second, third = (give_up(player, start_mistake(player).id).game.deal for _ in range(3))
    assert first == third != second
    assert not unsolved_mistakes(make_player())


def test_a_review_that_was_never_delivered_gives_nothing():
    game = lost_practice(make_player())
    ask_review(game.player, game.id)
    answer_waiting()
    Review.objects.get().save()
    assert turning_point(Review.objects.get())
    assert not Mistake.objects.exists()


def test_a_puzzle_lost_on_its_first_move_comes_back_whole():
    puzzle, player = make_puzzle(), make_player()
    review(fail(start_rated_puzzle(player)))
    prepare_mistakes()
    assert start_mistake(player).deal == puzzle.deal


def test_a_closed_contests_turning_point_is_offered_to_others_and_never_rated(client):
    player, contest = make_player(), make_contest(seed=1)
    game = lose_late(open_contest(player, contest))
    close(contest)
    review(game)
    prepare_mistakes()
    link = f"/puzzles/{Mistake.objects.get().deal.code}/"
    assert link in client.get("/puzzles/mistakes/").text
    assert "From a real game" in client.post(link, follow=True).text
    assert link not in client.get("/puzzles/mistakes/").text
    with pytest.raises(Unavailable):
        start_rated_puzzle(make_player())


def test_a_position_that_is_lost_again_and_again_is_listed_once():
    make_puzzle()
    player = review(fail(start_rated_puzzle(make_player()))).player
    for _ in range(3):
        prepare_mistakes()
        review(fail(start_mistake(player)))
    assert unsolved_mistakes(player).count() == 1


def test_a_sign_in_brings_the_guests_mistakes_and_doubles_none():
    guest, account = make_player(), make_player("ann")
    shared = review(lost_practice(guest)).deal
    review(lose_late(practise_deal(account, shared)))
    review(lost_practice(guest, seed=2))
    carry_over(guest.pk, account.user_id)
    assert unsolved_mistakes(account).count() == 2


def test_a_mistake_outlasts_its_game():
    lost = review(lost_practice(make_player("ann")))
    player, tops = lost.player, lost.deal.row.replay(lost.moves_made[:-1]).tops
    lost.delete()
    prepare_mistakes()
    assert "1 left to solve" in visitor("ann").get("/puzzles/mistakes/").text
    assert start_mistake(player).row.tops == tops


def test_a_mistake_is_called_winnable_only_at_its_start_and_its_review_leads_to_the_next():
    make_puzzle(size=8)
    player = review(fail(start_rated_puzzle(make_player("ann")))).player
    prepare_mistakes()
    game, client = start_mistake(player), visitor("ann")
    assert "could still win" in client.get(f"/games/{game.id}/").text
    game = run(game, losing_line(game.row)[0])
    assert (outcome(game), game.status) == ("", "playing")
    assert "could still win" not in client.get(f"/games/{game.id}/").text
    assert "Next mistake" in client.get(reverse("review", args=[review(game).id])).text


def test_nothing_comes_from_a_contest_that_is_open():
    """The first release delivered reviews of open dailies."""
    player, contest = make_player(), make_contest(seed=1)
    game = lose_late(open_contest(player, contest))
    close(contest)
    review(game)
    close(contest, after=timedelta(hours=1))
    prepare_mistakes()
    assert not unsolved_mistakes(player)
    assert not Deal.objects.filter(use=Deal.Use.PUZZLE)
    close(contest)
    prepare_mistakes()
    assert start_mistake(player)


def test_a_mistake_that_breaks_the_solver_does_not_hold_up_the_queue(monkeypatch):
    review(lost_practice(make_player()))
    monkeypatch.setattr("game.puzzles.preparing.solve", lambda *_: 1 / 0)
    prepare_mistakes()
    assert not Mistake.objects.exists()
