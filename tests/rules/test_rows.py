import csv
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from common.refusals import Illegal
from game.rules import DECK, Level, Move, Row, Status, parse_move, parse_row

DATA = Path(__file__).parents[1] / "data"
PERFT = list(csv.DictReader((DATA / "perft.tsv").read_text().splitlines(), delimiter="\t"))

rows = st.lists(st.sampled_from(DECK), min_size=1, max_size=52, unique=True).map(Row.deal)


def count_lines(row, depth, counts):
    moves = row.legal_moves()
    counts[depth] += len(moves)
    if depth + 1 < len(counts):
        for move in moves:
            count_lines(row.play(move), depth + 1, counts)
    return counts


@pytest.mark.parametrize("case", PERFT, ids=lambda case: case["row"][:8])
def test_move_tree_counts_match_an_independent_implementation(case):
    expected = [int(case[f"depth_{depth}"]) for depth in (1, 2, 3, 4)]
    assert count_lines(parse_row(case["row"]), 0, [0] * 4) == expected


@pytest.mark.parametrize(
    ("move", "after", "sizes"),
    [("7H>2H", "7C 9D 7H KS", (1, 1, 2, 1)), ("7H>7C", "7H 9D 2H KS", (2, 1, 1, 1))],
)
def test_the_moved_card_stays_on_top_and_the_gap_closes(move, after, sizes):
    row = parse_row("7C 9D 2H 7H KS").play(parse_move(move))
    assert (str(row), row.sizes) == (after, sizes)


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("7H>7D", "one or three places"),
        ("2H>7H", "one or three places"),
        ("7H>7H", "one or three places"),
        ("KS>7H", "neither suit nor rank"),
        ("AS>KS", "ace of spades is not on top"),
    ],
)
def test_an_illegal_move_names_its_cause(move, cause):
    with pytest.raises(Illegal, match=cause):
        parse_row("7C 7D 2H 7H KS").play(parse_move(move))


@given(rows)
def test_exactly_the_listed_moves_can_be_played(row):
    def playable(move):
        try:
            row.play(move)
        except Illegal:
            return False
        return True

    pairs = [Move(source, target) for source in row.tops for target in row.tops]
    assert set(filter(playable, pairs)) == set(row.legal_moves())


@given(rows, st.randoms(use_true_random=False))
def test_every_move_removes_one_pile_and_no_card(start, random):
    row = start
    while moves := row.legal_moves():
        move = random.choice(moves)
        after = row.play(move)
        assert len(after) == len(row) - 1
        assert sum(after.sizes) == len(start)
        assert set(after.tops) == set(row.tops) - {move.target}
        row = after
    assert Level.CLASSIC.status(row) == (Status.WON if len(row) == 1 else Status.STUCK)


@pytest.mark.parametrize(
    ("level", "row", "status"),
    [
        (Level.CLASSIC, "AS", Status.WON),
        (Level.CLASSIC, "AS 2H 3D 4C 5S 6H", Status.STUCK),
        (Level.CLASSIC, "AS 2H 3D 4C 5S 6D", Status.PLAYING),
        (Level.CLASSIC, "AS 2H 3D 4C 5D 6C", Status.STUCK),
        (Level.RELAXED, "AS 2S 3S 4S 5S", Status.WON),
        (Level.RELAXED, "AS 2S 3S 4S 5S 6S", Status.PLAYING),
        (Level.RELAXED, (DATA / "dead-deal.txt").read_text(), Status.STUCK),
    ],
)
def test_status(level, row, status):
    assert level.status(parse_row(row)) == status
