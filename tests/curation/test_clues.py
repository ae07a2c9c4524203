"""Curators see, change and clear a deal's clue: on its page, and in a file."""

import csv
import io

import pytest
from django.urls import reverse

from game.curation import exporting, importing, previewing
from game.curation.sheets.dates import Order
from game.curation.sheets.proposals import read_proposals
from game.curation.sheets.reading import read_sheet
from game.deals.models import Daily, Deal
from game.rules import Level
from tests.curation.helpers import day, text_of, work
from tests.deals.test_rating import SEVENS_LAST
from tests.helpers import make_daily


def set_clue(curator, deal, clue, seen):
    page = reverse("admin:deal-clue", args=[deal.pk])
    return text_of(curator.post(page, {"clue": clue, "seen": seen}, follow=True))


def daily_with_queens(offset):
    deal = make_daily(day(offset)).deal
    Deal.objects.filter(pk=deal.pk).update(clue="Q")
    return deal


def import_text(curator, text):
    proposals = read_proposals(read_sheet(text), Order.UNKNOWN)
    plan = previewing.preview(curator.user.pk, proposals, Level.CLASSIC)
    if plan.unopposed:
        importing.store(curator.user.pk, proposals, Level.CLASSIC, seen=plan.stamp)
    work()
    return plan.steps[0]


def exported(curator, offset, **cells):
    data = exporting.export(curator.user.pk, day(offset), day(offset), confirmed=True)
    (row,) = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    text = io.StringIO()
    csv.writer(text).writerows([row, (row | cells).values()])
    return text.getvalue()


@pytest.mark.parametrize("clue", ["K", ""])
def test_a_changed_clue_is_rated_again_and_its_day_counts_as_chosen(curator, clue):
    deal = daily_with_queens(2)
    assert "Being rated" in set_clue(curator, deal, clue, "Q")
    work()
    daily = Daily.objects.get()
    assert (daily.deal.clue, daily.curated) == (clue, True)
    assert "Casual wins" in text_of(curator.get(reverse("admin:deal", args=[deal.pk])))


@pytest.mark.parametrize(
    ("offset", "clue", "seen", "said"),
    [(0, "K", "Q", "has begun"), (2, "K", "J", "Somebody changed"), (2, "X", "Q", "from the list")],
)
def test_a_refused_change_leaves_the_clue(curator, offset, clue, seen, said):
    assert said in set_clue(curator, daily_with_queens(offset), clue, seen)
    assert Deal.objects.get().clue == "Q"


@pytest.mark.parametrize(
    ("cell", "clue"), [("", "7"), ("none", ""), ("10", "T"), (" queens", "Q"), ("Sixes", "6")]
)
def test_an_imported_deal_gets_the_clue_that_it_names_or_one_that_helps(curator, cell, clue):
    import_text(curator, f"cards,clue\n{SEVENS_LAST},{cell}")
    assert Deal.objects.get().clue == clue


def test_a_cell_that_is_no_clue_is_named(curator):
    assert "'Joker' is not a clue" in import_text(curator, f"cards,clue\n{SEVENS_LAST},Joker").text


@pytest.mark.parametrize(("cell", "effect"), [("Q", "keep"), ("K", "clue"), ("", "clue")])
def test_an_export_changes_the_clue_only_where_it_was_edited(curator, cell, effect):
    daily_with_queens(2)
    assert import_text(curator, exported(curator, 2, clue=cell)).effect == effect
    assert Deal.objects.get().clue == cell


@pytest.mark.parametrize(("cell", "conflicts"), [("Q", 0), ("K", 1)])
def test_an_export_does_not_undo_a_colleagues_clue(curator, cell, conflicts):
    deal = daily_with_queens(2)
    text = exported(curator, 2, clue=cell)
    set_clue(curator, deal, "J", "Q")
    assert len(import_text(curator, text).conflicts) == conflicts
    assert Deal.objects.get().clue == "J"


def test_a_file_cannot_change_the_clue_of_a_day_that_has_begun(curator):
    daily_with_queens(0)
    assert "has begun" in import_text(curator, exported(curator, 0, clue="K")).text
    assert Deal.objects.get().clue == "Q"
