"""No coming automatic daily is one that suggestions alone bring to five piles or fewer."""

from datetime import timedelta
from itertools import count

import pytest

from game.deals import dealing, stocking
from game.deals.days import today
from game.deals.models import Contest, Daily, Deal
from game.rules import DAILY_LEVELS, Level
from game.rules.suggestions import piles_by_suggestions
from tests.helpers import make_daily, make_deal, winnable

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def seed_where_suggestions_leave(piles, level=Level.CLASSIC):
    return next(n for n in count() if piles_by_suggestions(winnable(n)[0], level.goal) == piles)


def untried_daily(days_ahead, piles, level=Level.CLASSIC, **fields):
    """As an upgrade leaves it: no worker has tried suggestions on its deal."""
    seed = seed_where_suggestions_leave(piles, level)
    daily = make_daily(today() + timedelta(days=days_ahead), level, seed=seed, **fields)
    Deal.objects.filter(pk=daily.deal_id).update(suggested_piles=None)
    return daily


@pytest.mark.parametrize("level", DAILY_LEVELS)
def test_a_coming_automatic_daily_that_falls_to_suggestions_is_dealt_again(level):
    easy = untried_daily(1, 5, level)

    stocking.fill_dailies(days_ahead=1)

    deal = Daily.objects.get(date=easy.date, level=level).deal
    assert deal != easy.deal
    assert piles_by_suggestions(deal.row, level.goal) > 5
    assert Contest.objects.count() == Daily.objects.count() == 4


@pytest.mark.parametrize(
    ("days_ahead", "piles", "fields"),
    [(1, 6, {}), (0, 5, {}), (-1, 5, {}), (1, 5, {"curated": True})],
    ids=["six piles", "today's", "yesterday's", "a curator's"],
)
def test_any_other_daily_keeps_its_cards(days_ahead, piles, fields):
    daily = untried_daily(days_ahead, piles, **fields)
    Deal.objects.update(suggested_piles=piles)

    stocking.fill_dailies(days_ahead=0)

    assert Daily.objects.get(date=daily.date, level=daily.level).deal == daily.deal


def test_a_curators_daily_and_a_candidate_get_the_figure_that_the_warning_needs():
    chosen = untried_daily(1, 5, curated=True).deal
    candidate = make_deal(seed=seed_where_suggestions_leave(4), suggested_piles=None)

    stocking.fill_dailies(days_ahead=0)
    assert [stocking.estimate_next_unchecked() for _ in range(2)] == [True, False]

    stored = [Deal.objects.get(pk=deal.pk) for deal in (chosen, candidate)]
    assert [deal.suggested_piles for deal in stored] == [5, 4]
    assert all(deal.falls_to_suggestions for deal in stored)


def test_a_day_that_is_dealt_again_keeps_its_words():
    easy = untried_daily(1, 5, title="New year", note="Enjoy")

    stocking.fill_dailies(days_ahead=1)

    daily = Daily.objects.get(date=easy.date, level=easy.level)
    assert daily.deal != easy.deal
    assert (daily.title, daily.note) == ("New year", "Enjoy")


def test_an_estimate_that_raises_holds_up_neither_the_dailies_nor_the_candidates(monkeypatch):
    untried_daily(1, 5)
    candidate = make_deal(suggested_piles=None)
    monkeypatch.setattr(stocking, "estimate", lambda *_: 1 / 0)

    stocking.fill_dailies(days_ahead=0)

    assert Daily.objects.filter(date=today()).count() == 2
    assert [stocking.estimate_next_unchecked() for _ in range(2)] == [True, False]
    assert Deal.objects.get(state="failed") == candidate


def test_a_shuffle_that_falls_to_suggestions_is_passed_over(monkeypatch):
    too_easy = winnable(seed_where_suggestions_leave(5))[0]
    first, real = iter([too_easy]), dealing.shuffle
    monkeypatch.setattr(dealing, "shuffle", lambda size: next(first, None) or real(size))

    assert dealing.new_deal(Level.CLASSIC, Deal.Use.RESERVED, lambda mean: True).row != too_easy
