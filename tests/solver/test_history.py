import math

import pytest

from game.rules import parse_line, parse_row
from game.solver.history import last_reachable, trace
from game.solver.search import solve
from game.solver.verdicts import Verdict
from tests.solver.plain import deal, fewest_piles, random_line


def short_games(goal):
    for seed in range(40):
        start = deal(seed, 14)
        line = random_line(start, seed, goal)
        yield start, line, [max(fewest_piles(row), goal) for row in start.positions(line)]


@pytest.mark.parametrize("goal", [1, 5])
def test_a_trace_gives_the_fewest_piles_at_every_position(goal):
    for start, line, fewest in short_games(goal):
        solutions = trace(start, line, goal, seconds=math.inf)
        for row, found, piles in zip(start.positions(line), solutions, fewest, strict=True):
            assert len(row.replay(found.moves)) == found.piles == piles
            assert found.verdict is (Verdict.REACHABLE if piles == goal else Verdict.UNREACHABLE)


@pytest.mark.parametrize("goal", [1, 5])
def test_the_last_reachable_position_is_the_one_before_the_losing_move(goal):
    for start, line, fewest in short_games(goal):
        expected = fewest.count(goal) - 1 if goal in fewest else None
        assert last_reachable(start, line, goal, seconds=math.inf) == expected


@pytest.mark.parametrize("seed", range(3))
def test_in_a_whole_game_the_review_and_the_hint_blame_the_same_move(seed):
    start = deal(seed)
    line = random_line(start, seed)
    solutions = trace(start, line, 1, seconds=math.inf)
    assert [s.piles for s in solutions] == [solve(row).piles for row in start.positions(line)]
    played = last_reachable(start, line, 1, seconds=math.inf)
    assert solutions[played].verdict is Verdict.REACHABLE
    assert solutions[played + 1].verdict is Verdict.UNREACHABLE


def test_a_won_game_is_traced_by_its_own_moves():
    start = deal(0)
    line = solve(start).moves
    assert [found.moves for found in trace(start, line, 1)] == [line[n:] for n in range(52)]
    assert last_reachable(start, line, 1) == 51


def test_a_game_with_no_moves_has_one_position():
    assert [found.piles for found in trace(deal(0), [], 1)] == [1]
    assert last_reachable(parse_row("AS 2H"), [], 1) is None


def test_traced_lines_stop_at_the_goal_though_the_game_went_on():
    solutions = trace(parse_row("AS 2S 3S"), parse_line("3S>2S 3S>AS"), 2)
    assert [len(found.moves) for found in solutions] == [1, 0, 0]


def test_out_of_time_nothing_false_is_claimed():
    unknown = 0
    for start, line, fewest in short_games(1):
        played = last_reachable(start, line, 1, seconds=0)
        assert played is None or fewest[played] == 1
        for found, piles in zip(trace(start, line, 1, seconds=0), fewest, strict=True):
            assert found.piles == piles if found.optimal else found.piles >= piles
            assert piles > 1 or found.verdict is not Verdict.UNREACHABLE
            unknown += found.verdict is Verdict.UNKNOWN
    assert unknown
