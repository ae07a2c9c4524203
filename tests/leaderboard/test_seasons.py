import random
from datetime import date
from decimal import Decimal

from game.play.carry_over import carry_over
from game.play.models import Entry
from game.rules import Level
from leaderboard import upkeep
from leaderboard.boards.orders import all_time_board, season_board
from leaderboard.seasons.models import Period
from leaderboard.seasons.periods import find_season
from tests.helpers import NOON, make_player, play_daily, run
from tests.leaderboard.builders import DAY, MONDAY, account, listed, names, score


def week_of(name, *piles):
    """None is a missed day."""
    for offset, left in enumerate(piles):
        if left:
            score(name, left, day=MONDAY + offset * DAY)


def test_a_missed_day_counts_12_as_does_anything_above_it(clock):
    clock.shift(2 * DAY)
    week_of("steady", 5, 5, 5)
    week_of("absent", 1, None, 3)
    week_of("unlucky", 1, 30, 4)
    score("steady", 1, day=MONDAY - DAY)
    score("steady", 5, level=Level.RELAXED)
    upkeep.keep_up()
    assert listed("week") == [(1, "steady", 15), (2, "absent", 16), (3, "unlucky", 17)]
    assert listed("week", level="relaxed") == [(1, "steady", 29)]


def test_totals_follow_the_days_with_no_task_and_stop_with_the_week(clock):
    score("ada", 2)
    upkeep.keep_up()
    totals = []
    for _ in range(9):
        totals.append(listed("week", day=MONDAY)[0][2])
        clock.shift(DAY)
    assert totals == [2, 14, 26, 38, 50, 62, 62, 62, 62]
    assert listed("week") == []


def test_the_worst_of_seven_is_dropped_whether_played_or_missed(clock):
    clock.shift(6 * DAY)
    week_of("played", 2, 2, 9, 2, 2, 2, 2)
    week_of("missed", 2, 2, None, 2, 2, 2, 2)
    week_of("missed-two", 1, 1, None, None, 1, 1, 1)
    upkeep.keep_up()
    assert listed("week") == [(1, "played", 12), (1, "missed", 12), (3, "missed-two", 17)]


def test_ties_go_by_takebacks_then_seconds():
    score("careless", 4, 2, 10)
    score("slow", 4, 1, 30)
    score("quick", 4, 1, 20)
    upkeep.keep_up()
    assert names("week") == names("month") == ["quick", "slow", "careless"]


def test_a_month_agrees_with_the_rule_worked_out_day_by_day(clock):
    clock.move_to(NOON.replace(day=23), tick=False)
    days = [date(2041, 3, number) for number in range(1, 24)]
    chance, expected = random.Random(6), {}
    for name, keenness in [("ada", 1), ("bob", 0.9), ("cyd", 0.8), ("dee", 0.3)]:
        played = {
            day: (chance.randint(1, 15), chance.randint(0, 3), chance.randint(30, 99))
            for day in days
            if chance.random() < keenness
        }
        for day, figures in played.items():
            score(name, *figures, day=day)
        counted = []
        for first in range(0, len(days), 7):
            seven = [played.get(day) for day in days[first : first + 7]]
            missed = [(12, 0, 0)] * seven.count(None)
            best_first = sorted((min(p, 12), t, s) for p, t, s in filter(None, seven)) + missed
            counted += best_first[:6]
        expected[name] = (*map(sum, zip(*counted, strict=True)), len(played))
    upkeep.keep_up()
    board = season_board(find_season(Period.MONTH, days[0]), Level.CLASSIC)
    listings = board.page(1).listings
    assert {listing.name: tuple(listing.figures.values()) for listing in listings} == expected
    assert [listing.name for listing in listings] == sorted(expected, key=expected.get)


def test_all_time_is_most_goals_then_lowest_mean_across_months():
    for name, piles in {"two": [1, 1, 30], "tidy": [1, 2, 2], "once": [1], "none": [2]}.items():
        for back, left in enumerate(piles):
            score(name, left, day=MONDAY - 40 * back * DAY)
    score("none", 5, level=Level.RELAXED)
    upkeep.keep_up()
    listings = all_time_board(Level.CLASSIC).page(1).listings
    assert [(listing.name, *listing.figures.values()) for listing in listings] == [
        ("two", 2, Decimal("10.67"), 3),
        ("once", 1, Decimal("1.00"), 1),
        ("tidy", 1, Decimal("1.67"), 3),
        ("none", 0, Decimal("2.00"), 1),
    ]
    assert listed("all-time", level="relaxed") == [(1, "none", 1)]


def test_means_that_look_equal_share_a_rank():
    # 45 / 14 = 3.214 and 61 / 19 = 3.211.
    for name, days, fours in [("ada", 14, 3), ("bob", 19, 4)]:
        for back in range(days):
            score(name, 4 if back < fours else 3, day=MONDAY - back * DAY)
    upkeep.keep_up()
    assert listed("all-time") == [(1, "ada", 0), (1, "bob", 0)]


def test_each_turn_takes_in_what_changed_and_can_be_repeated(daily, clock):
    score("ada", 1, day=MONDAY - 40 * DAY)
    game = play_daily(account("ada").player, daily, 30)
    upkeep.keep_up()
    clock.shift(600)
    upkeep.keep_up()
    run(game, *daily.deal.solution[22:])
    upkeep.keep_up()
    upkeep.keep_up()
    assert listed("week") == [(1, "ada", 1)]
    assert listed("all-time") == [(1, "ada", 2)]


def test_results_from_a_long_stop_of_the_workers_are_counted_afterwards(clock):
    upkeep.keep_up()
    clock.shift(60)
    score("ada", 1, day=MONDAY - DAY)
    clock.shift(90 * DAY)
    upkeep.keep_up()
    assert listed("all-time") == [(1, "ada", 1)]


def test_the_nightly_pass_finds_a_result_that_was_slow_to_commit():
    upkeep.keep_up()
    score("ada", 1)
    Entry.objects.update(updated_at=NOON.replace(hour=11))
    upkeep.keep_up()
    assert names("week") == []
    upkeep.go_over_recent_days()
    assert names("week") == ["ada"]


def test_a_guests_results_count_from_sign_up_unless_their_daily_has_closed(clock):
    guest = make_player()
    score(guest, 3)
    score(guest, 1, day=MONDAY - 2 * DAY)
    upkeep.keep_up()
    clock.shift(600)
    upkeep.keep_up()
    carry_over(guest.pk, account("ada").pk)
    upkeep.keep_up()
    assert listed("month") == [(1, "ada", 3 * 12 + 3)]
