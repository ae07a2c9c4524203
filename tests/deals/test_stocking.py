import random
import threading
from dataclasses import replace
from datetime import timedelta
from itertools import product
from pathlib import Path

import pytest
from django.db import IntegrityError

from common import waking
from game.deals import dealing, stocking, tasks
from game.deals.dailies import DAYS_AHEAD, find_daily, today_is_ready
from game.deals.days import today
from game.deals.models import Daily, Deal
from game.deals.pool import take_from_pool
from game.rules import DAILY_LEVELS, DECK, Level, parse_row
from game.rules.suggestions import HAND_OVER_AT, follow_suggestions
from game.solver.bands import WEEKDAYS, Difficulty
from game.solver.search import solve
from tests.helpers import at_once, make_daily, make_deal, winnable

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]
DEAD_DEAL = str(parse_row((Path(__file__).parents[1] / "data/dead-deal.txt").read_text()))


@pytest.fixture
def quick_deals(monkeypatch):
    """For tests of what is stored where, which need no search."""

    def unsaved(level, use, band):
        row, line = winnable(str(dealing.shuffle()))
        return Deal(
            cards=str(row),
            level=level,
            use=use,
            state="solved",
            line=str(line[0]),
            casual_chance=0.9,
            taught_chance=0.4,
        )

    monkeypatch.setattr(dealing, "new_deal", unsaved)


def test_a_week_of_dailies_grows_harder_and_hint_keeps_each_win_until_it_hands_over():
    stocking.fill_dailies(days_ahead=6)

    for level in DAILY_LEVELS:
        deals = [daily.deal for daily in Daily.objects.filter(level=level).order_by("date")]
        assert [deal.chance for deal in deals] == sorted((d.chance for d in deals), reverse=True)
        assert [deal.difficulty for deal in deals] == WEEKDAYS
        for deal in deals:
            assert sorted(deal.row.tops) == sorted(DECK)
            assert len(deal.row.replay(deal.solution)) == level.goal
            assert bool(deal.clue) == (level == Level.CLASSIC)
            left = follow_suggestions(deal.row, HAND_OVER_AT[level], deal.clue)
            assert solve(left, level.goal).verdict == "reachable"


def test_a_daily_on_which_hint_loses_the_win_is_passed_over(monkeypatch):
    judged = []

    def second_only(row, level, clue):
        judged.append(row)
        return len(judged) == 2

    monkeypatch.setattr(dealing, "suggestions_keep_the_win", second_only)
    assert dealing.deal_for_weekday(Level.RELAXED, 6).row == judged[1]


def test_shuffles_do_not_follow_a_seed():
    shuffles = set()
    for _ in range(2):
        random.seed(1)
        shuffles.add(dealing.shuffle())
    assert len(shuffles) == 2


def test_both_levels_are_dealt_thirty_days_ahead_and_a_second_run_changes_nothing(quick_deals):
    tasks.fill_dailies()
    first = set(Daily.objects.values_list("date", "level", "deal"))
    tasks.fill_dailies()

    days = [today() + timedelta(days=offset) for offset in range(DAYS_AHEAD + 1)]
    assert {row[:2] for row in first} == set(product(days, DAILY_LEVELS))
    assert set(Daily.objects.values_list("date", "level", "deal")) == first


@pytest.mark.parametrize("days_down", [1, 31, 4000])
def test_after_downtime_today_is_dealt_first(quick_deals, clock, days_down):
    stocking.fill_dailies(days_ahead=0)
    clock.shift(timedelta(days=days_down))
    assert not today_is_ready()

    stocking.fill_dailies(days_ahead=2)

    assert today_is_ready()
    assert {daily.date for daily in Daily.objects.order_by("pk")[2:4]} == {today()}


def test_a_future_daily_cannot_be_found_by_its_date():
    tomorrow = make_daily(today() + timedelta(days=1))
    assert find_daily(tomorrow.date, Level.CLASSIC) is None


def test_the_scheduler_leaves_a_day_that_was_chosen_while_it_dealt(quick_deals, monkeypatch):
    deal_for_weekday, chosen = dealing.deal_for_weekday, []

    def overtaken(level, weekday):
        chosen.append(make_daily(level=level, curated=True))
        return deal_for_weekday(level, weekday)

    monkeypatch.setattr(dealing, "deal_for_weekday", overtaken)
    stocking.fill_dailies(days_ahead=0)

    assert list(Daily.objects.order_by("pk")) == chosen
    assert Deal.objects.count() == len(chosen)


def race_two_schedulers(monkeypatch, owner, name, days_ahead):
    """The schedulers wait for each other at every call of this function."""
    together, function = threading.Barrier(2, timeout=60), getattr(owner, name)

    def in_step(*args):
        together.wait()
        return function(*args)

    monkeypatch.setattr(owner, name, in_step)
    return at_once(*[lambda: stocking.fill_dailies(days_ahead)] * 2)


@pytest.mark.django_db(transaction=True)
def test_two_schedulers_give_one_daily_a_day_and_level_and_no_spare_deal(quick_deals, monkeypatch):
    assert race_two_schedulers(monkeypatch, stocking, "lock_schedule", 2) == [None, None]
    assert Daily.objects.count() == Deal.objects.count() == 6


@pytest.mark.django_db(transaction=True)
def test_without_the_lock_two_schedulers_collide_and_the_database_holds(quick_deals, monkeypatch):
    make_daily(level=Level.RELAXED)
    monkeypatch.setattr(stocking, "lock_schedule", lambda: None)

    outcomes = race_two_schedulers(monkeypatch, Deal, "save", 0)

    assert {type(outcome) for outcome in outcomes} == {type(None), IntegrityError}
    assert Daily.objects.filter(level=Level.CLASSIC).count() == 1


def waiting_deal(cards=None):
    cards = cards or str(winnable("waiting")[0])
    return Deal.objects.create(cards=cards, level=Level.CLASSIC, use=Deal.Use.RESERVED)


def test_waiting_deals_are_solved_and_a_dead_one_is_marked():
    dead, alive = waiting_deal(DEAD_DEAL), waiting_deal()

    while stocking.solve_next_waiting():
        pass

    dead.refresh_from_db()
    alive.refresh_from_db()
    assert (dead.state, dead.line) == ("unsolved", "")
    assert len(alive.row.replay(alive.solution)) == 1


def test_a_solver_that_claims_a_win_one_move_short_is_not_believed(monkeypatch):
    deal = waiting_deal()
    real = solve(deal.row)
    monkeypatch.setattr(dealing, "solve", lambda *_: replace(real, moves=real.moves[:-1]))

    stocking.solve_next_waiting()

    assert Deal.objects.get().state == "unsolved"


def test_a_line_with_an_illegal_move_is_never_stored(monkeypatch):
    real = solve(waiting_deal().row)
    monkeypatch.setattr(dealing, "solve", lambda *_: replace(real, moves=real.moves[::-1]))

    stocking.solve_next_waiting()

    assert Deal.objects.values_list("state", "line").get() == ("failed", "")


def test_long_work_goes_to_the_back_of_the_queue(monkeypatch):
    woken, steps = [], iter([True, True, False])
    monkeypatch.setattr(waking, "wake", woken.append)
    monkeypatch.setattr(waking, "SLICE_SECONDS", 0)

    waking.run_in_slices(steps.__next__, "again")

    assert (woken, list(steps)) == (["again"], [True, False])


def test_the_pool_is_filled_for_each_level_and_difficulty_and_topped_up():
    stocking.fill_pool(size=1)
    taken = take_from_pool(Level.RELAXED, Difficulty.HARD)
    assert take_from_pool(Level.RELAXED, Difficulty.HARD) is None
    stocking.fill_pool(size=1)

    pool = Deal.objects.filter(use="pool")
    assert sorted(pool.values_list("level", "difficulty")) == sorted(
        product(DAILY_LEVELS, Difficulty)
    )
    assert (taken.level, taken.difficulty, taken.use) == ("relaxed", "hard", "practice")
    assert all(len(deal.row.replay(deal.solution)) == deal.goal for deal in pool)


def test_the_pool_never_serves_a_daily_or_a_candidate():
    make_daily(today() + timedelta(days=1))
    make_deal()
    assert take_from_pool(Level.CLASSIC, Difficulty.MEDIUM) is None


@pytest.mark.django_db(transaction=True)
def test_players_who_ask_at_once_get_different_deals():
    pool = {make_deal(use="pool") for _ in range(4)}
    assert set(at_once(*[lambda: take_from_pool(Level.CLASSIC, Difficulty.MEDIUM)] * 4)) == pool
