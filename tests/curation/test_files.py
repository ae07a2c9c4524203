"""Files in the formats and encodings that spreadsheets save."""

import io
from datetime import date
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from common.refusals import Malformed
from game.curation.sheets.dates import Order
from game.curation.sheets.files import MOST_UNPACKED_BYTES, read_file
from game.curation.sheets.proposals import read_proposals
from game.curation.sheets.reading import read_sheet
from tests.curation.helpers import cards, day, workbook
from tests.curation.test_transfer import accept, send

SAMPLES = Path(__file__).parents[1] / "data/imports"
A = cards("a")


def read(data):
    return read_proposals(read_sheet(read_file(data)), Order.UNKNOWN)


def repacked(data, name, change):
    file = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as old, ZipFile(file, "w", ZIP_DEFLATED) as new:
        for part in old.namelist():
            new.writestr(part, change(old.read(part)) if part.endswith(name) else old.read(part))
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "month"), [("windows-1252-semicolons.csv", 9), ("workbook.xlsx", 6)]
)
def test_a_saved_spreadsheet_is_read_and_its_faults_are_named_by_row(name, month):
    proposals = read((SAMPLES / name).read_bytes())

    assert [(p.day, p.title, p.note) for p in proposals[:3]] == [
        (date(2027, month, 14), "Fête d’été", "Mind the kings, please; “really”"),
        (date(2027, month, 3), "Señor José", "Two lines"),
        (None, "Undated", ""),
    ]
    assert [p.place for p in proposals if p.faults] == ["Row 5", "Row 6", "Row 8"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("title", ["Fête", "Fêtes", "Ærø – 5 €", "“É”", "€5", "ÀÉÎÕÜ", "½ ¾ ©®™"])
def test_an_accent_survives_each_encoding(encoding, title):
    assert read(f"title\tcards\r\n{title}\t{A}\r\n".encode(encoding))[0].title == title


@pytest.mark.parametrize("title", ["骄傲", "Привет", "🎄", "€5"])
@pytest.mark.parametrize("rows", [1, 30])
def test_utf8_is_never_taken_for_another_encoding(title, rows):
    text = "title;cards\r\n" + f"{title};AS 2S KH\r\n" * rows
    assert read_file(text.encode()) == text


def test_a_workbook_goes_from_upload_to_candidate(curator):
    file = workbook(["Spring"], [], ["date", "title", "cards"], [day(1), 1984, *A.split()])

    page = send(curator, file)
    [candidate] = accept(curator, page).context["batches"][0].candidates.all()

    assert page.context["preview"].steps[0].proposal.place == "Row 4"
    assert (candidate.wanted_on, candidate.title, candidate.deal.cards) == (day(1), "1984", A)


def test_the_sheet_that_holds_cards_is_the_one_read():
    assert read(workbook(["Read me first"], Deals=[A]))[0].cards == A


def test_a_sheet_that_declares_too_small_a_size_is_read_whole():
    file = workbook(["title", "cards"], ["Mine", A])
    assert read(repacked(file, "sheet1.xml", lambda x: x.replace(b"A1:B2", b"A1")))[0].cards == A


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: workbook([A], More=[cards("b")]), "“Sheet” and “More” both hold cards"),
        (lambda: workbook([A])[:-40], "is damaged"),
        (lambda: repacked(workbook([A]), "sheet1.xml", lambda xml: xml[:-30]), "is damaged"),
        (
            lambda: repacked(workbook([A]), "sheet1.xml", lambda x: x + b" " * MOST_UNPACKED_BYTES),
            "too large once unpacked",
        ),
        (lambda: workbook(*[["x" * 30_000]] * 80), "too large once unpacked"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(range(256)), "Save it as .xlsx"),
        (workbook, "There are no deals"),
    ],
    ids=["two sheets", "cut short", "bad XML", "large part", "much text", "binary", "empty"],
)
def test_a_file_that_cannot_be_read_says_why(make, cause):
    with pytest.raises(Malformed, match=cause):
        read(make())
