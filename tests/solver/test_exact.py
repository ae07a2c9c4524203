from fractions import Fraction
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.rules import DECK, Row, parse_row
from game.solver.exact import TooManyPositions, find_row, odds_of
from game.solver.search import solve
from game.solver.verdicts import Verdict


@cache
def chance_by_the_rules(tops):
    row = Row.deal(tops)
    moves = row.legal_moves()
    if not moves:
        return Fraction(len(row) == 1)
    return sum(chance_by_the_rules(row.play(move).tops) for move in moves) / len(moves)


def test_a_small_row_by_hand():
    # 2C>AC leaves 2C 2D, which wins. 2D>2C leaves AC 2D, which is stuck.
    odds = odds_of(parse_row("AC 2C 2D"))
    assert (odds.chance, list(map(str, odds.line))) == (0.5, ["2C>AC", "2D>2C"])
    assert odds.has_losing_start
    assert not odds_of(Row.deal(DECK[:6])).has_losing_start


@settings(deadline=None)
@given(st.lists(st.sampled_from(DECK), min_size=1, max_size=9, unique=True))
def test_any_rows_chance_is_that_of_the_rules(cards):
    odds = odds_of(Row.deal(cards))
    assert odds.chance == pytest.approx(float(chance_by_the_rules(tuple(cards))))
    assert len(odds.row.replay(odds.line)) == (1 if odds.can_be_won else len(cards))


@pytest.mark.parametrize("size", range(5, 19))
def test_a_row_that_is_found_is_within_its_bounds_and_has_a_losing_start(size):
    odds = find_row(size, 1e-5, 0.2, Random(size))
    row = odds.row
    assert (len(row), len(row.replay(odds.line))) == (size, 1)
    assert 1e-5 <= odds.chance <= 0.2
    assert Verdict.UNREACHABLE in {solve(row.play(move)).verdict for move in row.legal_moves()}
    if size <= 13:
        assert odds.chance == pytest.approx(float(chance_by_the_rules(row.tops)))


def test_the_two_searches_agree_on_which_long_rows_can_be_won():
    rows = [Row.deal(Random(seed).sample(DECK, 18)) for seed in range(40)]
    winnable = [odds_of(row).can_be_won for row in rows]
    assert winnable == [solve(row).verdict == Verdict.REACHABLE for row in rows]
    assert set(winnable) == {True, False}


def test_a_row_that_is_too_much_is_refused_and_not_guessed_at(monkeypatch):
    with pytest.raises(ValueError, match="at most 18"):
        odds_of(Row.deal(DECK[:19]))
    monkeypatch.setattr("game.solver.exact.MOST_POSITIONS", 16)
    with pytest.raises(TooManyPositions):
        odds_of(Row.deal(DECK[:9]))
