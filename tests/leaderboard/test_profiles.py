import json
from datetime import timedelta

from django.urls import reverse

from accounts.models import Group
from game.deals.days import closes_at
from game.rules import Level
from leaderboard import upkeep
from leaderboard.profiles import privacy
from leaderboard.seasons.streaks import Streak, streak_of
from tests.helpers import make_player
from tests.leaderboard.builders import (
    DAY,
    MONDAY,
    account,
    board_url,
    group_of,
    names,
    score,
    visitor,
    words,
)

ADA = reverse("profile", args=["ada"])


def test_a_day_counts_when_either_daily_ends_with_five_piles_or_fewer():
    for back in (9, 8, 7, 6):
        score("ada", 1, day=MONDAY - back * DAY)
    score("ada", 6, day=MONDAY - 3 * DAY)
    score("ada", 5, day=MONDAY - 2 * DAY, late=True)
    score("ada", 9, day=MONDAY - DAY)
    score("ada", 5, day=MONDAY - DAY, level=Level.RELAXED)
    score("ada", 2)
    score("ada", 5, level=Level.RELAXED)
    assert streak_of(account("ada").pk) == Streak(current=3, longest=4, latest=3)


def test_a_streak_lives_until_the_missing_days_daily_closes(clock):
    score("ada", 5)
    clock.move_to(closes_at(MONDAY + DAY) - timedelta(seconds=1), tick=False)
    assert streak_of(account("ada").pk) == Streak(1, 1, latest=1)
    clock.shift(1)
    assert streak_of(account("ada").pk) == Streak(0, 1, latest=1)
    assert "Last streak1 Longest streak1" in words(visitor("ada").get(reverse("bests")))


def test_a_profiles_average_leaves_out_a_game_that_was_only_begun():
    score("ada", 1, day=MONDAY - DAY)
    score("ada", 51)
    page = words(visitor().get(ADA))
    assert "Average1.00 Played2" in page
    assert "Classic – 1.0" in page


def test_a_result_after_midnight_belongs_to_its_deals_day_everywhere(clock):
    clock.shift(timedelta(hours=12, minutes=1))
    score("ada", 4, day=MONDAY)
    weeks = visitor().get(ADA).context["weeks"]
    assert [day.date for week in weeks for day in week if day and day.counts] == [MONDAY]
    assert names(day=MONDAY) == ["ada"]


def test_a_guests_ending_shows_their_streak():
    guest = make_player()
    score(guest, 5, day=MONDAY - DAY)
    score(guest, 5)
    response = visitor(guest).get(reverse("ending-rank", args=["today", "classic"]))
    assert "2-day streak" in words(response)


def test_a_profile_shows_bests_and_steps_through_its_months():
    score("ada", 1, 3, 75, day=MONDAY - 10 * DAY)
    score("ada", 8)
    response = visitor().get(ADA)
    assert "Fewest piles1 Wins1 Average4.50 Played2" in words(response)
    assert "Best on 22 February 2041: 1 pile, 3 takebacks, 1:15" in words(response)
    february = visitor().get(reverse("profile", args=["ada", response.context["earlier"]]))
    assert february.context["earlier"] is None
    assert february.context["later"] == MONDAY.replace(day=1)


def test_a_hidden_player_is_off_every_public_page_but_plays_in_groups(clock):
    group = group_of("ada", "bob")
    score("ada", 1)
    score("bob", 2)
    upkeep.recount_changed_results()
    visitor("ada").post(reverse("set-listing"), {"listed": "no"})
    for span in ("daily", "week", "month", "all-time"):
        assert names(span) == ["bob"]
        assert names(span, by="bob", group=group.code) == ["ada", "bob"]
    assert "You would be 1st of 2" in words(visitor("ada").get(board_url()))
    clock.shift(2 * DAY)
    for url in (ADA, reverse("result-replay", args=[MONDAY, "classic", "ada"])):
        statuses = [visitor(who).get(url).status_code for who in ("ada", "bob", "eve", None)]
        assert statuses == [200, 200, 404, 404]
    visitor("ada").post(reverse("set-listing"), {"listed": "yes"})
    assert names("all-time") == ["ada", "bob"]


def test_an_unknown_name_is_not_found():
    for name in ("nobody", "a%00b", "x" * 3000):
        assert visitor().get(f"/players/{name}/").status_code == 404


def test_the_export_has_the_players_groups_and_nobody_elses_name():
    group_of("ada", "bob")
    visitor("ada").post(reverse("report-name", args=["bob"]), {"reason": "Rude"})
    export = privacy.export_for(account("ada"))
    assert export["groups"] == [{"name": "Friends", "joined_on": "2041-03-04", "owner": True}]
    assert export["reports_made"][0]["reason"] == "Rude"
    assert "bob" not in json.dumps(export)


def test_a_deleted_account_leaves_every_board_and_its_groups_go_on():
    shared = group_of("ada", "bob", "cyd")
    group_of("ada", name="Alone")
    score("ada", 1)
    upkeep.recount_changed_results()
    privacy.forget(account("ada"))
    account("ada").delete()
    assert [(group, group.owner.username) for group in Group.objects.all()] == [(shared, "bob")]
    assert names() == names("week") == names("all-time", by="bob", group=shared.code) == []
