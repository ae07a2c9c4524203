import csv
import math
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from common.refusals import Illegal
from game.rules import DECK, Row, parse_line, parse_row
from game.solver import search
from game.solver.beam import Sweep, sweep
from game.solver.search import solve
from game.solver.verdicts import Verdict
from tests.solver.plain import deal, fewest_piles

DATA = Path(__file__).parents[1] / "data"
POSITIONS = list(csv.DictReader((DATA / "positions.tsv").read_text().splitlines(), delimiter="\t"))
HARD_DEALS = list(map(parse_row, (DATA / "hard-deals.txt").read_text().splitlines()))
SEEDED = [deal(seed, 10 + seed % 6) for seed in range(150)]

short_rows = st.lists(st.sampled_from(DECK), min_size=1, max_size=10, unique=True).map(Row.deal)


def assert_exact(row, goal, fewest):
    found = solve(row, goal)
    assert found.verdict is (Verdict.REACHABLE if fewest <= goal else Verdict.UNREACHABLE), row
    assert found.piles == len(row.replay(found.moves)) == min(max(fewest, goal), len(row)), row
    assert found.optimal == (fewest > goal or found.piles == 1), row


@pytest.mark.parametrize("goal", [1, 2, 5])
def test_known_positions_get_their_verdict_and_fewest_piles(goal):
    for position in POSITIONS:
        assert_exact(parse_row(position["row"]), goal, int(position["fewest_piles"]))


@settings(max_examples=200)
@given(short_rows, st.integers(1, 6))
def test_any_short_row_agrees_with_a_plain_exhaustive_search(row, goal):
    assert_exact(row, goal, fewest_piles(row))


@pytest.mark.parametrize("goal", [1, 3])
def test_seeded_rows_agree_with_a_plain_exhaustive_search(goal):
    for row in SEEDED:
        assert_exact(row, goal, fewest_piles(row))


@pytest.mark.parametrize("width", [1, 2, 8])
def test_a_sweep_that_drops_the_best_line_claims_no_proof(width):
    missed = 0
    for row in SEEDED:
        line, floor = sweep(row, 1, len(row), width, math.inf)
        assert floor <= fewest_piles(row), row
        missed += len(row.replay(line)) > fewest_piles(row)
    assert missed


@pytest.mark.parametrize("goal", [1, 5])
def test_hard_and_random_deals_are_won_by_a_line_that_stops_at_the_goal(goal):
    for row in [*HARD_DEALS, *map(deal, range(100)), Row.deal(DECK)]:
        assert_exact(row, goal, 1)


def test_a_deal_with_no_move_is_proved_lost():
    assert_exact(parse_row((DATA / "dead-deal.txt").read_text()), 1, 52)


def test_a_row_too_long_to_exhaust_is_proved_lost_when_its_cards_do_not_connect():
    others = [card for card in deal(1).tops if card.rank != "K" and card.suit != "S"]
    assert_exact(parse_row(f"KS {Row.deal(others)}"), 1, 2)


def test_the_leftmost_card_links_nothing():
    row = parse_row("AS 2S 3S AH 4H 5H")
    assert sweep(row, 1, len(row), 1, math.inf).floor == fewest_piles(row) == 2


def test_asking_afresh_after_each_move_wins():
    row = HARD_DEALS[0]
    while moves := solve(row).moves:
        row = row.play(moves[0])
    assert len(row) == 1


def test_out_of_time_the_answer_is_unknown_with_the_best_line_so_far():
    found = {row: solve(row, seconds=0) for row in HARD_DEALS}
    unwon = {row: solution for row, solution in found.items() if solution.piles > 1}
    assert unwon
    for row, solution in unwon.items():
        assert (solution.verdict, solution.optimal) == (Verdict.UNKNOWN, False)
        assert len(row.replay(solution.moves)) == solution.piles < len(row)


def test_a_sweep_past_its_deadline_says_nothing():
    assert sweep(HARD_DEALS[0], 1, 52, 4, deadline=-1) is None


@pytest.mark.parametrize("goal", [52, 10**30])
def test_a_row_already_at_its_goal_needs_no_move(goal):
    found = solve(deal(0), goal)
    assert (found.verdict, found.moves, found.piles) == (Verdict.REACHABLE, (), 52)


def test_a_goal_below_one_pile_is_refused():
    with pytest.raises(ValueError, match="at least one pile"):
        solve(deal(0), 0)


def test_a_line_that_breaks_the_rules_is_never_returned(monkeypatch):
    search.warm()
    monkeypatch.setattr(search, "sweep", lambda *_: Sweep(parse_line("2H>AS"), 1))
    with pytest.raises(Illegal):
        solve(parse_row("AS 2H"))
