from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.puzzles.making import analyse, find_puzzle
from game.rules import DECK, Row, parse_row
from tests.helpers import winnable
from tests.puzzles.builders import can_win


def exact_chance(row):
    moves = row.legal_moves()
    if not moves:
        return Fraction(len(row) == 1)
    return sum(exact_chance(row.play(move)) for move in moves) / len(moves)


@given(st.integers(5, 9), st.integers())
def test_a_puzzle_is_won_by_its_line_has_a_losing_move_and_knows_its_chance(size, seed):
    found = find_puzzle(size, Random(seed))
    row = found.row
    assert (len(row), len(row.replay(found.line))) == (size, 1)
    assert not all(can_win(row.play(move)) for move in row.legal_moves())
    assert found.chance == pytest.approx(float(exact_chance(row)))


def test_a_rarer_win_gets_a_higher_first_rating():
    finds = sorted((find_puzzle(7, Random(seed)) for seed in range(20)), key=lambda f: f.chance)
    ratings = [found.rating for found in finds]
    assert ratings == sorted(ratings, reverse=True)
    assert ratings[0] > ratings[-1] + 200


@pytest.mark.parametrize(
    "row",
    [
        pytest.param(Row.deal(DECK[:6]), id="every move wins"),
        pytest.param(parse_row("2C 3C 4H 5H 6S"), id="lost"),
        pytest.param(parse_row("2C 3H 4S 5D 6C"), id="no move"),
        pytest.param(winnable(1, 19)[0], id="too long"),
    ],
)
def test_other_rows_are_no_puzzles(row):
    assert analyse(row) is None


def test_a_row_with_too_many_positions_is_left_alone(monkeypatch):
    row = find_puzzle(9, Random(1)).row
    monkeypatch.setattr("game.puzzles.making.MOST_POSITIONS", 5)
    assert analyse(row) is None
