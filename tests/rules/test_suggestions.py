import random

import pytest

from game.rules import DECK, Row, parse_row
from game.rules.suggestions import follow_suggestions, suggest


@pytest.mark.parametrize(
    ("cards", "move"),
    [
        pytest.param("5H 2C 5C 9D 9S", "5C>2C", id="most moves left, though not rightmost"),
        pytest.param("2C 3C 8D 9D", "9D>8D", id="a tie goes to the rightmost pile"),
        pytest.param("2C 5D 8H 2H", "2H>8H", id="then to its slide"),
        pytest.param("2C 5D 8H 2D", "2D>2C", id="a leap"),
    ],
)
def test_the_suggested_move(cards, move):
    assert str(suggest(parse_row(cards))) == move


@pytest.mark.parametrize("cards", ["AS", "AS 2H 3C 4D"])
def test_a_stuck_row_has_no_suggestion(cards):
    row = parse_row(cards)
    assert suggest(row) is None
    assert follow_suggestions(row, 1) == row


@pytest.mark.parametrize("seed", range(20))
def test_no_legal_move_leaves_more_moves_than_the_suggestion(seed):
    row = Row.deal(random.Random(seed).sample(DECK, len(DECK)))
    left = {move: len(row.play(move).legal_moves()) for move in row.legal_moves()}
    assert left[suggest(row)] == max(left.values())


@pytest.mark.parametrize(("goal", "piles"), [(1, 1), (5, 5), (13, 13), (20, 13)])
def test_following_suggestions_stops_at_the_goal(goal, piles):
    assert len(follow_suggestions(Row.deal(DECK[:13]), goal)) == piles


def test_following_suggestions_stops_when_stuck():
    assert len(follow_suggestions(parse_row("2C 3C 8D 9D"), 1)) == 2


@pytest.mark.parametrize(
    ("cards", "move"),
    [
        pytest.param("AS 2H 3C 4D 5C 6D 9H TH QS KS", "TH>9H", id="it covers no Queen"),
        pytest.param("AS 2H 3C 4D 5C 6D 9H TH KS QS", "TH>9H", id="and moves none"),
        pytest.param("AS 2H 3C 4D 5C 6D 9H QH 8S QC KC", "QH>9H", id="it moves before it covers"),
        pytest.param("AS 2H 3C 4D 5C 6D 7H QS KS", "KS>QS", id="unless it is forced"),
        pytest.param("3C 4D 5C 6D 9H TH QS KS", "KS>QS", id="or only eight piles are left"),
    ],
)
def test_a_suggestion_honours_the_clue(cards, move):
    assert str(suggest(parse_row(cards), "Q")) == move
