"""Puzzles, and games on them, without the workers."""

from random import Random

from game.coach.reviews import ask_review
from game.play.games import get_game
from game.puzzles.bands import band_of
from game.puzzles.models import Attempt, Puzzle
from game.puzzles.stocking import add_rows
from game.solver.exact import find_row
from tests.helpers import answer_waiting, run


def make_puzzle(rating=None, size=6, state=Puzzle.State.STOCKED):
    """The same cards in every run."""
    [puzzle] = add_rows([find_row(size, 0, 1, Random(Puzzle.objects.count()))], state)
    if rating is not None:
        puzzle.rating, puzzle.band = rating, band_of(rating).number
        puzzle.save()
    return puzzle


def can_win(row, goal=1):
    """By the rules alone, with no memory."""
    return len(row) == goal or any(can_win(row.play(move), goal) for move in row.legal_moves())


def losing_line(row):
    """A first move that loses the win, then the leftmost until none is left."""
    line = [next(move for move in row.legal_moves() if not can_win(row.play(move)))]
    while moves := row.replay(line).legal_moves():
        line.append(moves[0])
    return line


def solve(game):
    return run(game, *game.deal.solution)


def fail(game):
    return run(game, *losing_line(game.row))


def outcome(game):
    return Attempt.objects.get(game=game).outcome


def review(game):
    ask_review(game.player, game.id)
    answer_waiting()
    assert ask_review(game.player, game.id)
    return get_game(game.player, game.id)
