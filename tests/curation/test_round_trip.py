"""An export that comes back applies what was edited in it, and nothing else."""

import csv
import io
from datetime import date, timedelta
from zipfile import ZipFile

import pytest

from game.curation.models import Candidate
from game.curation.words import words_of
from game.deals.models import Daily
from tests.curation.helpers import cards, day, rows_of, text_of, work
from tests.curation.test_schedule import choice_of, look, post
from tests.curation.test_transfer import accept, export, faults, send
from tests.helpers import make_daily

TITLES = ["One", "Two", "Three", "Four"]


@pytest.fixture
def deals(curator):
    dailies = [
        make_daily(day(n), curated=True, title=title, note=f"On {title}")
        for n, title in enumerate(TITLES, 1)
    ]
    return [daily.deal_id for daily in dailies]


@pytest.fixture
def rows(curator, deals):
    return rows_of(export(curator, 1, 9, confirm="on"))


def send_rows(client, rows, without=()):
    text = io.StringIO()
    names = [name for name in rows[0] if name not in without]
    writer = csv.DictWriter(text, names, extrasaction="ignore", delimiter=";")
    writer.writeheader()
    writer.writerows(rows)
    return send(client, text.getvalue().encode("cp1252"))


def exchange(rows, column, first=0, second=1):
    rows[first][column], rows[second][column] = rows[second][column], rows[first][column]


def titles():
    return [words_of(day(n), "classic").title for n in range(1, 5)]


def dealt():
    return list(Daily.objects.order_by("date").values_list("deal", flat=True))


def conflicts(page):
    return [step.proposal.line for step in page.context["preview"].changes if step.conflicts]


def test_untouched_rows_leave_a_colleagues_work_alone(curator, colleague, deals, rows):
    post(colleague, "retitle", 1, title="Theirs")
    post(colleague, "release", 2)
    post(colleague, "retitle", 3, note="Their note")
    rows[2]["title"], rows[3]["title"] = "Mine", ""

    page = send_rows(curator, rows)
    accept(curator, page)
    work()

    assert "Changes the title from “Three” to “Mine”." in text_of(page)
    assert "Deletes the title “Four”." in text_of(page)
    assert titles() == ["Theirs", "Two", "Mine", ""]
    assert words_of(day(3), "classic").note == "Their note"
    assert dealt() == [deals[0], *deals[2:]]
    assert "already in place" in text_of(send_rows(curator, rows))


def test_a_row_or_a_column_that_was_removed_deletes_nothing(curator, deals, rows):
    rows[1]["title"] = "Mine"

    accept(curator, send_rows(curator, rows[1:], without=["note", "date", "level"]))

    assert (dealt(), titles()) == (deals, ["One", "Mine", "Three", "Four"])
    assert not Daily.objects.filter(note="").exists()


@pytest.mark.parametrize("action", ["retitle", "release"])
def test_a_conflict_starts_unticked_and_applies_only_if_ticked(curator, colleague, rows, action):
    post(colleague, action, 1, **{"title": "Theirs"} if action == "retitle" else {})
    before = titles()[0]
    rows[0]["title"], rows[1]["title"] = "Mine", "Also mine"

    page = send_rows(curator, rows)
    assert (conflicts(page), page.context["ticked"]) == ([2], {3})
    assert f"from “{before}” to “Mine”" in text_of(page)
    accept(curator, page)
    assert titles()[:2] == [before, "Also mine"]

    accept(curator, send_rows(curator, rows), listed="true", line=[2])
    assert titles()[0] == "Mine"


def test_a_line_can_be_unticked(curator, rows):
    rows[0]["title"], rows[1]["title"] = "Mine", "Also mine"
    page = send_rows(curator, rows)

    assert "Tick at least one" in text_of(accept(curator, page, listed="true"))
    assert "Left out 1 unticked line" in text_of(accept(curator, page, listed="true", line=[3]))
    assert titles()[:2] == ["One", "Also mine"]


def test_exchanged_dates_swap_the_days_with_their_latest_words(curator, colleague, deals, rows):
    post(colleague, "retitle", 1, title="Theirs")
    exchange(rows, "date")
    rows[1]["title"] = "Mine"

    page = send_rows(curator, rows)
    accept(curator, page)

    assert "Moves the deal from Tue 5 Mar 2041 to Wed 6 Mar 2041." in text_of(page)
    assert (dealt()[:2], titles()[:2]) == ([deals[1], deals[0]], ["Mine", "Theirs"])
    assert words_of(day(1), "classic").note == "On Two"
    assert "already in place" in text_of(send_rows(curator, rows))


def test_three_days_can_go_round(curator, deals, rows):
    exchange(rows, "date", 0, 1)
    exchange(rows, "date", 1, 2)

    accept(curator, send_rows(curator, rows))

    assert (dealt()[:3], titles()[:3]) == ([deals[2], *deals[:2]], ["Three", "One", "Two"])


def test_exchanged_cards_leave_the_words_on_their_days(curator, deals, rows):
    exchange(rows, "cards")
    accept(curator, send_rows(curator, rows))
    assert (dealt()[:2], titles()) == ([deals[1], deals[0]], TITLES)


def test_half_an_exchange_is_refused(curator, deals, rows):
    exchange(rows, "date")
    refused = accept(curator, send_rows(curator, rows), listed="true", line=[2])
    assert "tick both or neither" in text_of(refused)
    assert (dealt(), titles()) == (deals, TITLES)


def test_an_exchange_with_a_day_that_has_begun_is_a_fault_on_both_rows(curator, rows, clock):
    clock.shift(timedelta(days=1))
    exchange(rows, "date")
    assert list(faults(send_rows(curator, rows))) == [2, 3]


def test_a_move_shares_the_fault_of_the_one_that_it_waits_for(curator, rows):
    rows[0]["date"], rows[1]["date"] = day(2), day(3)

    found = faults(send_rows(curator, rows))

    assert "Row 3 must clear its day first" in found[2]
    assert "Another chosen Classic deal holds Thu 7 Mar" in found[3]


def test_moving_a_deal_that_a_colleague_has_moved_is_a_conflict(curator, colleague, rows):
    post(colleague, "swap", 1, other=choice_of(look(colleague, 1), 3))
    rows[0]["date"] = day(8)
    assert conflicts(send_rows(curator, rows)) == [2]


def test_a_row_moves_onto_an_automatic_day_and_its_own_is_dealt_afresh(curator, deals, rows):
    automatic = make_daily(day(8), title="Kept from before")
    rows[0]["date"] = day(8)

    page = send_rows(curator, rows)
    assert conflicts(page) == [2]
    accept(curator, page, listed="true", line=[2])

    assert Daily.objects.values_list("deal", "title").get(date=day(8)) == (deals[0], "One")
    assert (len(dealt()), titles()[0]) == (4, "")
    assert Candidate.objects.get(deal=automatic.deal).rejected


def test_a_copied_row_with_a_new_date_and_cards_is_a_new_deal(curator, rows):
    accept(curator, send_rows(curator, [*rows, rows[0] | {"date": day(8), "cards": cards("a")}]))
    work()
    assert (Daily.objects.get(date=day(8)).title, titles()) == ("One", TITLES)


@pytest.mark.parametrize(
    ("column", "value", "cause"),
    [("export mark", "was:", "mark has been changed"), ("date", "", "date is empty")],
)
def test_a_spoilt_cell_is_named(curator, rows, column, value, cause):
    rows[0][column] = value
    assert cause in faults(send_rows(curator, rows))[2]


def test_a_sign_that_a_plain_csv_lost_is_not_offered_as_an_edit(curator, deals):
    Daily.objects.update(title="Spades ♠ high")
    row = rows_of(export(curator, 1, 1, confirm="on"))[0] | {"title": "Spades ? high"}
    preview = send_rows(curator, [row]).context["preview"]
    assert "“♠” in the title seems to have become “?”" in preview.steps[0].conflicts[0]
    assert not preview.unopposed


@pytest.mark.parametrize("written", ["%d/%m/%Y", "%m/%d/%Y"])
def test_the_marks_settle_dates_that_could_be_read_two_ways(curator, rows, written):
    for row in rows:
        row["date"] = date.fromisoformat(row["date"]).strftime(written)
    preview = send_rows(curator, rows).context["preview"]
    assert len(preview.unchanged) == len(rows)


def test_a_short_row_under_a_title_is_called_short(curator):
    twelve = " ".join(cards("a").split()[:12])
    assert "this has 12" in faults(send(curator, f"Royal week,{twelve}"))[1]


def test_an_open_document_file_is_named_as_one(curator):
    with ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    assert "such as .ods" in text_of(send(curator, file.getvalue()))
