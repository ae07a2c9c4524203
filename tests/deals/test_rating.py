"""Deals that lack their chances: those that an upgrade leaves, and those with a new clue."""

from datetime import timedelta

import pytest

from game.deals import dealing, stocking
from game.deals.days import today
from game.deals.models import Contest, Daily, Deal
from game.rules import DAILY_LEVELS, Row
from tests.helpers import make_daily, make_deal, winnable

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

UNRATED = {"casual_chance": None, "taught_chance": None}
SEVENS_LAST = str(Row.deal(sorted(winnable(1)[0].tops, key=lambda card: card.rank == "7")))


def rate_all():
    while stocking.rate_next_unrated():
        pass


@pytest.mark.parametrize("level", DAILY_LEVELS)
def test_a_coming_automatic_daily_is_dealt_again_under_its_words(level):
    old = make_daily(today() + timedelta(days=1), level, title="New year", note="Enjoy")
    Deal.objects.update(**UNRATED)

    rate_all()
    stocking.fill_dailies(days_ahead=1)

    daily = Daily.objects.get(date=old.date, level=level)
    assert daily.deal != old.deal
    assert (daily.deal.difficulty, daily.title, daily.note) == ("easy", "New year", "Enjoy")
    assert Contest.objects.count() == Daily.objects.count() == 4


@pytest.mark.parametrize(("days_ahead", "clue"), [(-1, ""), (0, ""), (1, "7")])
def test_a_begun_or_chosen_daily_keeps_its_cards_and_gets_a_clue_only_in_time(days_ahead, clue):
    deal, day = make_deal(cards=SEVENS_LAST, **UNRATED), today() + timedelta(days=days_ahead)
    Daily.objects.create(date=day, level=deal.level, deal=deal, curated=days_ahead > 0)

    stocking.fill_dailies(days_ahead=0)
    rate_all()

    rated = Daily.objects.get(date=day, level=deal.level).deal
    assert (rated, rated.clue, rated.difficulty == "hard") == (deal, clue, not clue)


def test_a_clue_that_a_curator_cleared_stays_cleared():
    make_deal(cards=SEVENS_LAST, is_clue_chosen=True, **UNRATED)
    rate_all()
    assert Deal.objects.values_list("clue", "difficulty").get() == ("", "hard")


def test_a_clue_that_changes_during_the_rating_is_kept_and_rated(monkeypatch):
    make_deal(cards=SEVENS_LAST, **UNRATED)
    rate = dealing.rate

    def overtaken(deal):
        Deal.objects.update(clue="A", is_clue_chosen=True)
        rate(deal)

    monkeypatch.setattr(dealing, "rate", overtaken)
    rate_all()
    assert Deal.objects.values_list("clue", "difficulty").get() == ("A", "hard")
