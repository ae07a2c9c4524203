import pytest
from hypothesis import given
from hypothesis import strategies as st

from common.refusals import Malformed
from game.rules import DECK, Row, format_line, parse_line, parse_move, parse_row


@given(st.permutations(DECK))
def test_what_is_written_reads_back(cards):
    row = Row.deal(cards)
    assert parse_row(str(row)) == row
    assert parse_line(format_line(row.legal_moves())) == tuple(row.legal_moves())


@pytest.mark.parametrize(
    "text",
    ["th as 7c", "10H,AS,7C", " 10♥; A♠;7♣ ;", "10♥\ufe0f\tA♤\t7C\r\n", "TH\u00a0AS,  7C"],
)
def test_rows_are_read_as_people_type_them(text):
    assert str(parse_row(text)) == "TH AS 7C"


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "no cards"), ("AS 1H", "'1H' is not a card"), ("TH AS 10♥", "more than once: TH")],
)
def test_a_bad_row_names_its_cause(text, cause):
    with pytest.raises(Malformed, match=cause):
        parse_row(text)


@pytest.mark.parametrize("text", ["", "7H", "7H>", "7H>7C>7D", "7H<7C", "\0>\0", "x" * 9999])
def test_a_malformed_move_gets_a_short_message(text):
    with pytest.raises(Malformed, match="is not a") as error:
        parse_move(text)
    assert len(str(error.value)) < 120
