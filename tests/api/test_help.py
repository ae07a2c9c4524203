from datetime import timedelta

import pytest

from game.play.models import Entry, Game
from tests.helpers import answer_waiting


@pytest.fixture
def daily(daily, clock):
    """It has closed, so the solver speaks."""
    clock.move_to(daily.closes_at)
    return daily


def start(api, daily):
    return api.start(daily=daily.date.isoformat())


def ask(api, game, what, **body):
    assert api.send(game, what, **body).status_code == 202
    answer_waiting()
    return api.send(game, what, **body).json()


def test_following_hints_wins_with_help(api, daily):
    game = api.play(start(api, daily), daily.deal.solution[:40])
    hint = ask(api, game, "hint")
    while game["status"] == "playing":
        assert (hint["verdict"], hint["piles"], hint["suggestion"]) == ("reachable", 1, False)
        game = api.play(game, [hint["move"]])
        hint = api.send(game, "hint").json()
    assert (game["status"], game["assisted"]) == ("won", True)
    assert (Game.objects.get().unaided_piles, Entry.objects.count()) == (12, 0)


def play_until_stuck(api, game):
    while game["legal_moves"]:
        game = api.play(game, game["legal_moves"][:1])
    assert game["status"] == "stuck"
    return game


def test_a_hint_on_a_stuck_game_has_no_move_and_says_how_far_to_undo(api, daily):
    game = play_until_stuck(api, start(api, daily))
    hint = ask(api, game, "hint")
    assert (hint["verdict"], hint["move"]) == ("unreachable", None)
    assert hint["piles"] == len(game["piles"])
    assert 0 <= hint["rewind_to"] < len(game["moves"])


def test_with_no_worker_the_player_is_told_and_not_marked(api, daily, clock):
    game = start(api, daily)
    assert api.send(game, "hint").status_code == 202
    clock.shift(timedelta(seconds=30))
    response = api.send(game, "hint")
    assert (response.status_code, response.json()["error"]["code"]) == (503, "solver_unavailable")
    assert not Game.objects.get().assisted


def test_asking_again_after_a_202_is_not_counted(api, daily, settings):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "hint": {"player": "1/hour"}}
    game = start(api, daily)
    assert api.send(game, "hint").status_code == 202
    game = api.play(game, [ask(api, game, "hint")["move"]])
    assert api.send(game, "hint").status_code == 429


def test_a_review_finds_the_move_that_lost_the_goal(api, daily):
    game = play_until_stuck(api, start(api, daily))
    review = ask(api, game, "review")
    assert [position["played"] for position in review["positions"]] == [*game["moves"], None]
    turn = review["turning_point"]
    assert turn["best"] != turn["played"]
    assert review["positions"][turn["step"] + 1]["verdict"] == "unreachable"
    assert Game.objects.get().assisted
