from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client

from accounts import groups
from accounts.models import Membership, Profile
from game.runs import runs
from tests.helpers import make_player
from tests.leaderboard.builders import visitor
from tests.runs.builders import fold, run_out, scored, stock_rows

pytestmark = pytest.mark.django_db

DAY = "2031-03-05"


@pytest.fixture(autouse=True)
def wednesday(time_machine):
    time_machine.move_to(datetime(2031, 3, 5, 12, tzinfo=UTC), tick=False)


def listed(path, client=None):
    reply = (client or Client()).get(f"/api/v1/leaderboards/runs/{path}").json()
    assert reply["count"] == len(reply["results"])
    return [(each["rank"], each["name"], each["score"]) for each in reply["results"]]


def test_each_board_lists_each_players_best_once_and_equals_share_a_rank():
    ann, bob, cat, dan = map(make_player, ("ann", "bob", "cat", "dan"))
    for player, score, days_ago in [
        *((ann, 7, 0), (ann, 9, 0), (bob, 9, 0), (cat, 4, 0), (dan, 0, 0)),
        *((cat, 12, 2), (bob, 15, 3), (make_player(), 20, 0)),
    ]:
        scored(player, score, days_ago)
    assert listed(f"{DAY}/") == [(1, "ann", 9), (1, "bob", 9), (3, "cat", 4)]
    assert listed(f"week/{DAY}/") == [(1, "cat", 12), (2, "ann", 9), (2, "bob", 9)]
    assert listed("all-time/") == [(1, "bob", 15), (2, "cat", 12), (3, "ann", 9)]
    assert "With 4, you are <strong>3rd" in visitor("cat").get("/leaderboard/runs/").text
    assert Client().get("/leaderboard/runs/2031-03-06/").status_code == 404


def test_a_group_sees_its_hidden_and_held_members_and_nobody_sees_the_banned():
    players = {name: make_player(name) for name in ("ann", "hidden", "banned", "held", "other")}
    for score, (name, player) in enumerate(players.items(), 1):
        scored(player, score, is_too_fast=name == "held")
    for flag in ("hidden", "banned"):
        Profile.objects.update_or_create(user=players[flag].user, defaults={flag: True})
    group = groups.create_group(players["ann"].user, "Office")
    for name in ("hidden", "banned", "held"):
        Membership.objects.create(group=group, user=players[name].user)
    path = f"{DAY}/?group={group.code}"
    assert listed(f"{DAY}/") == [(1, "other", 5), (2, "ann", 1)]
    assert listed(path, visitor("ann")) == [(1, "held", 4), (2, "hidden", 2), (3, "ann", 1)]
    assert (
        "hidden" in visitor("ann").get(f"/leaderboard/runs/{path}").context["listings"][1]["name"]
    )
    assert visitor("other").get(f"/leaderboard/runs/{path}").status_code == 404


def test_a_guest_sees_where_they_would_rank():
    stock_rows()
    scored(make_player("ann"), 3), scored(make_player("bob"), 1)
    run = run_out(fold(runs.start_run(make_player()), 2))
    for path in (f"/runs/{run.id}/", "/leaderboard/runs/"):
        assert "With 2, you would be <strong>2nd" in visitor(run.player).get(path).text


@pytest.mark.parametrize(("seconds_a_row", "is_held"), [(0.1, True), (2, False)])
def test_a_run_that_is_faster_than_a_person_is_held_and_its_player_is_told(
    time_machine, seconds_a_row, is_held
):
    stock_rows(of_each=2, bands=6)
    run = runs.start_run(make_player("ann"))
    for _ in range(8):
        time_machine.shift(timedelta(seconds=seconds_a_row))
        fold(run)
    assert listed(f"{DAY}/") == ([] if is_held else [(1, "ann", 8)])
    page = visitor("ann").get(f"/runs/{run_out(run).id}/").text
    assert ("faster than a person" in page) == is_held


def test_an_empty_stock_leaves_the_player_on_the_runs_page_with_a_reason():
    page = Client().post("/runs/", follow=True)
    assert (page.status_code, "still being solved" in page.text) == (200, True)
    assert "Start the Run" in page.text
