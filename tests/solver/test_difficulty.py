import random
from collections import Counter
from itertools import count, islice, product
from statistics import correlation

import pytest

from game.rules import DECK, LEAP, SLIDE, Level, Row, parse_row
from game.rules.suggestions import TOO_EASY_PILES, piles_by_suggestions
from game.solver import bands
from game.solver.bands import Difficulty
from game.solver.difficulty import HABITS, Estimate, estimate, is_too_easy, mean_piles
from game.solver.packed import pack
from game.solver.players import play_out
from tests.solver.plain import deal

DEALS = 500


def habits():
    """Every habit, as a key to maximise over a move's place and distance."""
    for side, tie in product((-1, 1), repeat=2):
        yield lambda place, far, side=side, tie=tie: (side * place, tie * far)
        yield lambda place, far, side=side, tie=tie: (side * (place - far), tie * far)
        yield lambda place, far, ends={LEAP: side, SLIDE: tie}: (far, ends[far] * place)


def piles_left(row, habit):
    while moves := row.legal_moves():
        keys = {habit(row.place(move.source), row.distance(move)): move for move in moves}
        row = row.play(keys[max(keys)])
    return len(row)


@pytest.fixture(scope="module", params=bands.THIRDS)
def estimated(request):
    level = request.param
    passing = (row for row in map(deal, count()) if not is_too_easy(row, level))
    return level, {row: estimate(row, level).mean_piles for row in islice(passing, DEALS)}


def test_each_habit_ends_where_it_does_when_played_by_the_rules():
    rows = [deal(seed) for seed in range(6)]
    expected = [[piles_left(row, habit) for row in rows] for habit in habits()]
    played = [[play_out(pack(row), 52, 1, habit, 0, 0, 0) for row in rows] for habit in HABITS]
    assert sorted(played) == sorted(expected)


@pytest.mark.parametrize("level", bands.THIRDS)
def test_a_row_falls_to_habit_when_any_habit_reaches_the_goal(level):
    rows = [deal(seed, 12) for seed in range(80)]
    expected = [any(piles_left(row, habit) <= level.goal for habit in habits()) for row in rows]
    assert [estimate(row, level).falls_to_habit for row in rows] == expected
    assert set(expected) == {True, False}


@pytest.mark.parametrize("level", bands.THIRDS)
def test_play_stops_at_the_goal_or_when_stuck(level):
    won = Estimate(level.goal, falls_to_habit=True, suggested_piles=level.goal)
    stuck = Estimate(6, falls_to_habit=False, suggested_piles=6)
    assert estimate(Row.deal(DECK[:13]), level) == won
    assert estimate(parse_row("AS 2H 3C 4D 5C 6D"), level) == stuck


@pytest.mark.parametrize("level", bands.THIRDS)
def test_compiled_suggestions_end_where_those_of_the_rules_do(level):
    rows = [deal(seed, cards) for seed in range(30) for cards in (12, 24, 52)]
    expected = [piles_by_suggestions(row, level.goal) for row in rows]
    assert [estimate(row, level).suggested_piles for row in rows] == expected


def test_either_a_habit_or_suggestions_make_a_deal_too_easy():
    seen = set()
    for level, row in product(bands.THIRDS, map(deal, range(100))):
        found = estimate(row, level)
        reasons = found.falls_to_habit, found.suggested_piles <= TOO_EASY_PILES
        assert is_too_easy(row, level) == any(reasons)
        seen.add(reasons)
    assert len(seen) == 4


@pytest.mark.parametrize(
    ("cards", "easy"), [("AS 2H 3C 4D 5C", True), ("AS 2H 3C 4D 5C 6D", False)]
)
def test_suggestions_must_leave_more_than_five_piles(cards, easy):
    assert is_too_easy(parse_row(cards), Level.CLASSIC) == easy


def test_the_same_cards_get_the_same_estimate():
    assert estimate(deal(1), Level.CLASSIC) == estimate(parse_row(str(deal(1))), Level.CLASSIC)


def test_an_independent_run_agrees_with_the_estimate(estimated):
    level, means = estimated
    chance = random.Random(0)
    rows = list(means)[:60]
    again = [mean_piles(row, level, chance) for row in rows]
    assert 0.9 < correlation([means[row] for row in rows], again) < 0.9999


def test_the_bands_share_out_fresh_deals_evenly(estimated):
    level, means = estimated
    thirds = Counter(bands.difficulty(level, mean) for mean in means.values())
    days = Counter(bands.weekday(level, mean) for mean in means.values())
    assert [thirds[band] / DEALS for band in Difficulty] == pytest.approx([1 / 3] * 3, abs=0.06)
    assert [days[day] / DEALS for day in range(7)] == pytest.approx([1 / 7] * 7, abs=0.05)


@pytest.mark.parametrize("level", bands.THIRDS)
def test_more_piles_left_means_harder_and_later_in_the_week(level):
    means = [hundredths / 100 for hundredths in range(100, 5201)]
    assert list(dict.fromkeys(bands.weekday(level, mean) for mean in means)) == list(range(7))
    labels = dict.fromkeys(bands.difficulty(level, mean).label for mean in means)
    assert list(labels) == ["Easy", "Medium", "Hard"]
