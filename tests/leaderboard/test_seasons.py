import random
from datetime import date
from decimal import Decimal
from importlib import import_module

import pytest
from django.db import connection

from game.play.carry_over import carry_over
from game.play.models import Entry
from game.rules import Level
from leaderboard import upkeep
from leaderboard.boards.orders import all_time_board, season_board
from leaderboard.moderation.models import Flag
from leaderboard.seasons.days import days_of
from leaderboard.seasons.models import Period, SeasonStanding
from leaderboard.seasons.periods import find_season
from leaderboard.seasons.standings import recount
from tests.helpers import NOON, make_player, play_daily, run
from tests.leaderboard.builders import (
    DAY,
    MONDAY,
    account,
    board_url,
    group_of,
    listed,
    names,
    score,
    visitor,
    words,
)


def week_of(name, *piles):
    """None is a missed day."""
    for offset, left in enumerate(piles):
        if left:
            score(name, left, day=MONDAY + offset * DAY)


def test_each_pile_under_12_earns_a_point(clock):
    clock.shift(2 * DAY)
    week_of("steady", 5, 5, 5)
    week_of("absent", 1, None, 3)
    week_of("unlucky", 1, 30, 4)
    score("steady", 1, day=MONDAY - DAY)
    score("steady", 5, level=Level.RELAXED)
    upkeep.recount_changed_results()
    assert listed("week") == [(1, "steady", 21), (2, "absent", 20), (3, "unlucky", 19)]
    assert listed("week", level="relaxed") == [(1, "steady", 7)]


def test_the_apis_piles_follow_the_days_with_no_task_and_stop_with_the_week(clock):
    score("ada", 2)
    upkeep.recount_changed_results()
    totals = []
    for _ in range(9):
        (line,) = visitor().get(f"/api/v1/leaderboards/week/{MONDAY}/classic/").json()["results"]
        assert line["points"] == 10
        totals.append(line["piles"])
        clock.shift(DAY)
    assert totals == [2, 14, 26, 38, 50, 62, 62, 62, 62]
    assert listed("week") == []


def test_the_worst_of_seven_is_dropped_whether_played_or_missed(clock):
    clock.shift(6 * DAY)
    week_of("played", 2, 2, 9, 2, 2, 2, 2)
    week_of("missed", 2, 2, None, 2, 2, 2, 2)
    week_of("missed-two", 1, 1, None, None, 1, 1, 1)
    upkeep.recount_changed_results()
    assert listed("week") == [(1, "played", 60), (1, "missed", 60), (3, "missed-two", 55)]
    for name, day in [
        ("played", "Wednesday 6"),
        ("missed", "Wednesday 6"),
        ("missed-two", "Thursday 7"),
    ]:
        assert f"{day} March does not count" in words(visitor(name).get(board_url("week")))


def test_a_day_that_can_still_be_played_is_not_called_the_worst(clock):
    clock.shift(6 * DAY)
    week_of("steady", 2, 2, 9, 2, 2, 2, None)
    week_of("missed", 2, 2, None, 2, 2, 2, None)

    def dropped(name):
        days = visitor(name).get(board_url("week", MONDAY)).context["own_days"]
        return [day.date.day for day in days if day.is_dropped]

    assert (dropped("steady"), dropped("missed")) == ([], [6])
    clock.shift(2 * DAY)
    assert dropped("steady") == [10]


def test_ties_go_by_takebacks_then_seconds():
    score("careless", 4, 2, 10)
    score("slow", 4, 1, 30)
    score("quick", 4, 1, 20)
    upkeep.recount_changed_results()
    assert names("week") == names("month") == ["quick", "slow", "careless"]


def test_at_equal_points_better_or_more_play_beats_quicker_play(clock):
    clock.shift(DAY)
    score("one-move", 51, seconds=0)
    score("tried", 32, 4, 600)
    score("twice", 32, 4, 600)
    score("twice", 51, 9, 900, day=MONDAY)
    upkeep.recount_changed_results()
    assert listed("week") == [(1, "twice", 0), (2, "tried", 0), (3, "one-move", 0)]


def test_days_before_the_sites_first_daily_do_not_count(clock):
    clock.move_to(NOON.replace(day=31), tick=False)
    score("ada", 1)
    upkeep.recount_changed_results()
    for span in ("week", "month"):
        board = visitor().get(f"/api/v1/leaderboards/{span}/today/classic/").json()
        (line,) = board["results"]
        assert (board["first_day"], line["points"], line["piles"]) == ("2041-03-31", 11, 1)


@pytest.fixture
def month(clock):
    """A site that opened on the 3rd, and each player's results by day up to the 25th."""
    clock.move_to(NOON.replace(day=25), tick=False)
    days = [date(2041, 3, number) for number in range(3, 26)]
    chance, players = random.Random(6), {}
    for name, keenness in [("ada", 1), ("bob", 0.9), ("cyd", 0.8), ("dee", 0.3)]:
        players[name] = {
            day: (chance.randint(1, 15), chance.randint(0, 3), chance.randint(30, 99))
            for day in days
            if chance.random() < keenness
        }
        for day, figures in players[name].items():
            score(name, *figures, day=day)
    upkeep.recount_changed_results()
    return days, players


def test_a_month_agrees_with_the_rule_worked_out_day_by_day(month):
    days, players = month
    season, expected = find_season(Period.MONTH, days[0]), {}
    for name, played in players.items():
        counted = []
        for first in range(0, len(days), 7):
            counted += sorted(played.get(day, (52, 0, 0)) for day in days[first : first + 7])[:6]
        expected[name] = {
            "points": sum(max(12 - piles, 0) for piles, _, _ in counted),
            "piles": sum(min(piles, 12) for piles, _, _ in counted),
            "cleared": sum(52 - piles for piles, _, _ in counted),
            "takebacks": sum(takebacks for _, takebacks, _ in counted),
            "seconds": sum(seconds for _, _, seconds in counted),
            "played": len(played),
        }
        shown = days_of(account(name).player, season, Level.CLASSIC, public=True)
        kept = [day.result or (52, 0, 0) for day in shown if not day.is_dropped]
        assert sorted(kept) == sorted(counted)
    listings = season_board(season, Level.CLASSIC).page(1).listings
    assert {listing.name: listing.figures for listing in listings} == expected
    assert [listing.name for listing in listings] == sorted(
        expected, key=lambda name: -expected[name]["points"]
    )


def test_the_migration_to_points_adds_up_as_a_recount_does(month):
    group = group_of("ada", "bob")
    group.first_day = date(2041, 3, 6)
    group.save()
    for state, day in [("held", 9), ("void", 12), ("cleared", 20)]:
        entry = Entry.objects.get(user=account("ada"), contest__daily__date=date(2041, 3, day))
        Flag.objects.create(entry=entry, state=state)
    recount([account(name).pk for name in ("ada", "bob")])
    recounted = list(SeasonStanding.objects.order_by("pk").values())
    SeasonStanding.objects.update(score=0, cleared=0, takebacks=0, seconds=0)
    sql = import_module("leaderboard.migrations.0004_seasons_in_points").RECOUNT
    with connection.cursor() as cursor:
        # A later migration has moved the groups' table.
        cursor.execute(sql.replace("leaderboard_group", "accounts_group"))
    assert list(SeasonStanding.objects.order_by("pk").values()) == recounted


def test_all_time_is_most_goals_then_lowest_mean_across_months():
    for name, piles in {"two": [1, 1, 30], "tidy": [1, 2, 2], "once": [1], "none": [2]}.items():
        for back, left in enumerate(piles):
            score(name, left, day=MONDAY - 40 * back * DAY)
    score("none", 5, level=Level.RELAXED)
    upkeep.recount_changed_results()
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
    upkeep.recount_changed_results()
    assert listed("all-time") == [(1, "ada", 0), (1, "bob", 0)]


def test_each_turn_takes_in_what_changed_and_can_be_repeated(daily, clock):
    score("ada", 1, day=MONDAY - 40 * DAY)
    game = play_daily(account("ada").player, daily, 30)
    upkeep.recount_changed_results()
    clock.shift(600)
    upkeep.recount_changed_results()
    run(game, *daily.deal.solution[22:])
    upkeep.recount_changed_results()
    upkeep.recount_changed_results()
    assert listed("week") == [(1, "ada", 11)]
    assert listed("all-time") == [(1, "ada", 2)]


def test_results_from_a_long_stop_of_the_workers_are_counted_afterwards(clock):
    upkeep.recount_changed_results()
    clock.shift(60)
    score("ada", 1, day=MONDAY - DAY)
    clock.shift(90 * DAY)
    upkeep.recount_changed_results()
    assert listed("all-time") == [(1, "ada", 1)]


def test_the_nightly_pass_finds_a_result_that_was_slow_to_commit():
    upkeep.recount_changed_results()
    score("ada", 1)
    Entry.objects.update(updated_at=NOON.replace(hour=11))
    upkeep.recount_changed_results()
    assert names("week") == []
    upkeep.recount_recent_days()
    assert names("week") == ["ada"]


def test_a_guests_results_count_from_sign_up_unless_their_daily_has_closed(clock):
    guest = make_player()
    score(guest, 3)
    score(guest, 1, day=MONDAY - 2 * DAY)
    upkeep.recount_changed_results()
    clock.shift(600)
    upkeep.recount_changed_results()
    carry_over(guest.pk, account("ada").pk)
    upkeep.recount_changed_results()
    assert listed("month") == [(1, "ada", 9)]
