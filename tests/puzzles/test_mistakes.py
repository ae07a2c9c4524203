from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from common.refusals import NotFound, Unavailable
from game.coach.models import Review
from game.coach.reviews import ask_review, turning_point
from game.deals.models import Contest, Deal
from game.play.games import open_contest, practise_deal
from game.puzzles.attempts import give_up, start_rated_puzzle
from game.puzzles.mistakes import start_mistake, unsolved_mistakes
from game.puzzles.models import Mistake, Puzzle
from game.puzzles.tasks import prepare_mistakes
from game.ratings.models import RatingChange
from game.rules import UNDO, Level
from tests.helpers import answer_waiting, make_contest, make_deal, make_player, run
from tests.puzzles.builders import can_win, fail, make_puzzle, review, solve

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


def test_a_closed_contests_turning_point_is_rated_for_others_but_not_for_its_player():
    player, contest = make_player(), make_contest(seed=1)
    game = lose_late(open_contest(player, contest))
    close(contest)
    review(game)
    prepare_mistakes()
    puzzle = Puzzle.objects.get()
    assert puzzle.is_from_a_game
    assert start_rated_puzzle(make_player()).deal == puzzle.deal == Mistake.objects.get().deal
    assert start_rated_puzzle(player).deal != puzzle.deal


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


def test_the_upgrade_finds_the_mistakes_of_earlier_reviews():
    review(lost_practice(make_player()))
    noted = Mistake.objects.values_list("game", "opening").get()
    Mistake.objects.all().delete()
    import_module("game.puzzles.migrations.0002_mistakes_so_far").note_mistakes(apps, None)
    assert Mistake.objects.values_list("game", "opening").get() == noted


def test_a_mistake_that_breaks_the_solver_does_not_hold_up_the_queue(monkeypatch):
    review(lost_practice(make_player()))
    monkeypatch.setattr("game.puzzles.preparing.solve", lambda *_: 1 / 0)
    prepare_mistakes()
    assert not Mistake.objects.exists()
