from datetime import timedelta

import pytest

from tests.upgrade.jobs import run_job
from tests.upgrade.released import ANSWERS, SITE, TODAY, OldGame, then_and_now, visitor

pytestmark = pytest.mark.usefixtures("upgraded")
BOARDS = "/leaderboards/"
SECOND_WINDOW_RESULT = 612


@pytest.mark.parametrize("name", ANSWERS["get"])
def test_everyone_sees_the_same_ranks(name):
    then, now = then_and_now(name, BOARDS)
    assert now == then


def test_the_ranks_hold_when_results_are_checked_and_counted_again(clock):
    clock.shift(timedelta(minutes=1))
    run_job("recount_changed_results")
    run_job("recount_recent_days")
    # Going off the boards and back recounts all of a player's seasons.
    for name in ("winner", "regular", "hinted", "speedy", "latecomer", "renamed"):
        for form in ({}, {"listed": "yes"}):
            assert visitor(name).post("/leaderboard/listing/", form).status_code == 302
    for name in ("anyone", "regular"):
        then, now = then_and_now(name, BOARDS)
        assert now == then


@pytest.mark.parametrize("label", ["open", "yesterday", "uncollected hint"])
def test_an_open_result_still_improves(label):
    game = OldGame(label)
    game.improve()
    assert game.board_line()["piles"] == game.then["best_piles"] - 1


def test_the_clock_still_runs_from_the_first_move():
    game = OldGame("open")
    game.improve()
    # It began a few minutes after eight, and now it is ten.
    assert 110 * 60 < game.board_line()["seconds"] < 120 * 60


def test_a_game_with_no_move_is_resumed_and_ranked_from_its_first():
    game = OldGame("no move")
    assert game.board_line() is None
    start = {"level": "classic", "daily": TODAY}
    resumed = game.client.post("/api/v1/games/", start, content_type="application/json")
    assert resumed.json()["id"] == game.id
    game.move()
    assert game.board_line()["piles"] == 51


@pytest.mark.parametrize("label", ["frozen by a hint", "frozen by a review", "frozen by a look"])
def test_a_frozen_result_keeps_its_rank_and_does_not_improve(label):
    game = OldGame(label)
    line = game.board_line()
    assert line["rank"]
    game.improve()
    assert game.board_line() == line


@pytest.mark.parametrize("label", ["previewed", "hint before any move"])
def test_help_before_the_first_move_still_keeps_a_game_off_the_board(label):
    game = OldGame(label)
    game.improve()
    assert game.board_line() is None


def test_a_closed_result_does_not_improve():
    game = OldGame("improved after the close")
    line = game.board_line()
    game.improve()
    assert game.board_line() == line


def test_a_held_result_can_still_be_cleared():
    game, moderator = OldGame("second window"), visitor("admin")
    queue = moderator.get("/admin/leaderboard/flag/")
    assert "the very hints" in queue.text
    assert "faster than a person can move" in queue.text
    assert "Looks like a robot." in queue.text
    assert game.board_line() is None

    decide = f"/admin/leaderboard/flag/results/{SECOND_WINDOW_RESULT}/decide/"
    moderator.post(decide, {"kind": "clear"})
    assert game.board_line()["rank"] == 2


def test_old_decisions_are_logged_and_can_be_reversed():
    game, moderator = OldGame("void"), visitor("moderator")
    log = moderator.get("/admin/leaderboard/decision/").text
    for note in ("Played by a script.", "A slow connection.", "Names must be polite.", "Abuse."):
        assert note in log

    moderator.post("/admin/leaderboard/decision/1/reverse/")
    flags = game.client.get("/accounts/data/").json()["leaderboards"]["flags"]
    assert [flag["state"] for flag in flags if flag["game"] == game.id] == ["held"]


def test_an_old_invitation_still_admits():
    newcomer = visitor("reviewed")
    newcomer.post(f"/join/{SITE['invitation']}/")
    board = newcomer.get(f"/api/v1/leaderboards/{TODAY}/classic/", {"group": SITE["group"]})
    assert {"winner", "reviewed"} <= {line["name"] for line in board.json()["results"]}
