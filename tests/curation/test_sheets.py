"""Files as people type and save them."""

from datetime import date

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from common.cells import from_cell, to_cell
from common.refusals import Malformed
from game.curation.sheets.dates import Order, read_date
from game.curation.sheets.files import read_file
from game.curation.sheets.proposals import Proposal, read_proposals
from game.curation.sheets.reading import read_sheet
from tests.curation.helpers import cards

A, B = cards("a"), cards("b")
COMMAS, TABS = A.replace(" ", ","), A.replace(" ", "\t")
SIGNS = A.replace("T", "10").translate(str.maketrans("CDHS", "♣♦♥♠"))
NUMBERS = ",".join(f"Card {number}" for number in range(1, 53))
DAY = date(2041, 3, 14)


def read(text, order=Order.UNKNOWN):
    return read_proposals(read_sheet(read_file(text.encode())), order)


def values(text):
    return [(p.cards, p.day, p.level, p.title, p.faults) for p in read(text)]


@pytest.mark.parametrize(
    "text",
    [
        A.lower(),
        SIGNS,
        SIGNS.replace("♥", "♥\ufe0f"),
        COMMAS,
        COMMAS + ",,",
        TABS,
        A.replace(" ", "; "),
        A.replace(" ", "\u00a0"),
        f'"{A}"',
        '"' + A.replace(" ", '","') + '"',
        f"\ufeff\r\n  \r\n{A}  \r\n,,,\r\n",
        f"```text\n{A}\n```",
        f"{A[:38]}\n{A[39:77]}\n{A[78:116]}\n{A[117:]}",
        f"My deals\n\nCards\n{COMMAS}",
        f"{NUMBERS}\n{COMMAS}",
    ],
    ids=range(15),
)
def test_a_deal_is_read_however_it_is_written(text):
    assert values(text) == [(A, None, None, "", [])]


@pytest.mark.parametrize(
    "text",
    [
        f"date,level,title,cards\n2041-03-14,relaxed,Café day,{A}",
        f"\ufeffDate ;Level ;Title ;Cards \r\n14/03/2041;Relaxed.;Cafe\u0301\u00a0day;{A}\r\n;;;",
        f"date\tlevel\ttitle\tcards\r14 Mar 2041\tＲＥＬＡＸＥＤ\tCafé day\t{TABS}\r",
        f"Deals\n\nsep=,\ndate,level,title,cards\n3/14/2041,relaxed,Café day,{COMMAS}",
        f'"cards", "title", "level", "date",\n"{COMMAS}", "Café day", "relaxed", "2041/03/14",',
        f"cards,title,level,date\n{COMMAS},Café day,relaxed,2041-03-14",
        f"deal,day,date,level,title,cards,by\n7,Thursday,2041-03-14,relaxed,Café day,{A},me",
        f"date,level,title,{NUMBERS}\n2041-03-14,relaxed,Café day,{COMMAS}",
        f"date,level,title,cards{',' * 51}\n2041-03-14,relaxed,Café day,{COMMAS}",
        f"2041-03-14,relaxed,Café day,{A}",
        f"2041-03-14;relaxed;Café day;{COMMAS}",
        f"{A}\t2041-03-14\trelaxed\tCafé day",
        f"2041-03-14,relaxed,Café day,{COMMAS}",
    ],
    ids=range(13),
)
def test_a_table_is_read_however_it_is_saved(text):
    assert values(text) == [(A, DAY, "relaxed", "Café day", [])]


@pytest.mark.parametrize(
    ("before", "cause"),
    [
        ("2041-02-30", "is not a date"),
        ("31/02/2041", "is not a date"),
        ("5-Feb", "is not a date"),
        ("51574", "is a plain number"),
        ("2041-03-14,Relaxd", "is not a level"),
        ("2041-03-14,classic,A title,A note", "Name the columns"),
        ("25. Dez 2031", "is not a date like 2031-12-25"),
        ("classic,2031年12月25日", "is not a date like 2031-12-25"),
        ("1984", "Name the columns"),
        ("15/02/27", "write it like 2027-02-15"),
    ],
)
def test_with_no_header_a_faulty_value_is_not_taken_for_a_title(before, cause):
    assert cause in " ".join(read(f"{before},{A}")[0].faults)


def test_empty_values_may_be_left_off_after_cards_that_fill_many_cells():
    assert values(f"cards,date,title\n{COMMAS},14 Mar 2041") == [(A, DAY, None, "", [])]


def test_a_title_may_end_in_another_separator():
    assert values(f"2041-03-14,relaxed,Wait;,{A}") == [(A, DAY, "relaxed", "Wait;", [])]


def test_september_may_have_four_letters():
    assert read(f"5 Sept 2041,{A}")[0].day == DAY.replace(month=9, day=5)


@pytest.mark.parametrize("title", ["As it goes", "Classic as ever", "Xmas", "May day"])
@pytest.mark.parametrize("row", [A, COMMAS])
def test_with_no_header_a_title_is_kept_whatever_it_resembles(title, row):
    assert values(f"{title},{row}") == [(A, None, None, title, [])]


@pytest.mark.parametrize("row", [A, COMMAS])
def test_a_date_and_a_level_may_be_typed_before_the_cards(row):
    assert values(f"2041-03-14 relaxed {row}") == [(A, DAY, "relaxed", "", [])]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f",,,{A[:-3]}", f"this has 51. Missing: {A[-2:]}."),
        (f",,,{A[:-2]}{A[:2]}", f"more than once: {A[:2]}. Missing: {A[-2:]}."),
        (f",,,{A[:-2]}1H", "'1H' is not a card"),
        (f",,,{COMMAS[:-2]}1H", "'1H' is not a card"),
        ("2041-03-14,,,", "There are no cards"),
        (f",,,{A * 50}", "far longer than 52 cards"),
        (f"03/04/2041,,,{A}", "could be 4 March 2041 or 3 April 2041"),
        (f"41-03-14,,,{A}x", "is not a card"),
        (f"27/01/28,,,{A}", "could be 28 January 2027 or 27 January 2028"),
        (f"51574,,,{A}", "is a plain number"),
        (f"2041-02-30,,,{A}", "is not a date"),
        (f",hard,,{A}", "'hard' is not a level"),
        (f",,{'x' * 81},{A}", "81 characters, and the limit is 80"),
        (f",,\x1b[1mBold,{A}", "control character U+001B"),
        (f",,Hello, world,{A}", "more values than columns"),
    ],
    ids=range(15),
)
def test_a_fault_names_its_row_and_cause(line, cause):
    sound, faulty = read(f'Spring\n\ndate,level,title,cards\n,,"Two\nlines",{B}\n\n{line}')

    assert sound == Proposal(4, B, title="Two lines")
    assert faulty.place == "Row 6"
    assert cause in " ".join(faulty.faults)


@pytest.mark.parametrize(
    "line", [f"1H,{COMMAS[3:]}", f"Title,1H {A[3:]}", f"2041-03-14 1H {A[3:]}"]
)
def test_with_no_header_a_mistyped_card_is_not_taken_for_a_title(line):
    assert "'1H' is not a card" in read(line)[0].faults[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "There are no deals"),
        ("date,cards\n", "There are no deals"),
        (f"date,title,stack\n,,{A}", "Row 1 names no column “cards”"),
        (f"date,date,cards\n,,{A}", "names the column “date” twice"),
        (f'cards,note\n{A},"open\n{B},', "Row 2 has a quotation mark"),
        (f"{A}\n{B}\0", "Line 2 holds a NUL"),
        (f"{A}\n" * 2001, "more than 2,000 deals"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_read_says_why(text, cause):
    with pytest.raises(Malformed, match=cause):
        read(text)


def test_a_date_in_another_language_does_not_become_the_title():
    [proposal] = read(f"25. Dez 2031;{A}")
    assert proposal.title == ""
    assert "'25. Dez 2031' is not a date" in proposal.faults[0]


def test_with_no_header_a_title_after_a_date_may_hold_digits():
    assert values(f"2041-03-14,1984,{A}") == [(A, DAY, None, "1984", [])]


def test_a_title_of_two_lines_above_the_header_is_one_row():
    assert read(f'"Our\ndeals",\ntitle,cards\n,{A}')[0].place == "Row 3"


@pytest.mark.parametrize(
    ("others", "day"),
    [
        (["14/03/2041"], date(2041, 4, 3)),
        (["03/14/2041", "2041-05-01", "31/31/2041"], date(2041, 3, 4)),
        (["14/03/2041", "03/15/2041"], None),
        (["2041-03-14", "05/05/2041", "14 Mar 2041"], None),
    ],
)
def test_other_dates_settle_the_order_only_if_they_agree(others, day):
    lines = [f"{text},{A}" for text in ["03/04/2041", *others]]
    assert read("\n".join(["date,cards", *lines]))[0].day == day


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("03.04.2041", Order.DAY_FIRST),
        ("4/3/41", Order.MONTH_FIRST),
        ("2041-04-03 00:00:00", Order.DAY_FIRST),
        ("Wednesday, April 3rd, 2041", Order.UNKNOWN),
        ("3-Apr-41", Order.UNKNOWN),
    ],
)
def test_a_date_is_read_in_the_order_chosen(text, order):
    assert read_date(text, order) == date(2041, 4, 3)


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-x", "@SUM(A1)", "＝1", "007", "1/2", "1e5", "March 4", "TRUE", "50%"]
)
def test_what_a_spreadsheet_would_convert_is_marked_as_text(text):
    assert to_cell(text) == f"'{text}"


@pytest.mark.parametrize("text", ["Spring", "'Tis the season", "'90s night", "7 of hearts"])
def test_ordinary_text_passes_both_ways_untouched(text):
    assert to_cell(text) == from_cell(text) == text


@given(st.text("'=-1a. ", max_size=6))
@example("''=1")
def test_any_text_comes_back_from_its_cell(text):
    assert from_cell(to_cell(text)) == text


@given(st.lists(st.sampled_from([*'",;\t\n\r ', "cards", "date", "AS", "1", "relaxed", A])))
def test_no_text_crashes_the_reader(pieces):
    try:
        proposals = read("".join(pieces))
    except Malformed:
        return
    assert all(proposal.faults or proposal.cards == A for proposal in proposals)
