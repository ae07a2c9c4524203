from datetime import timedelta

from game.play.models import Game
from game.rules import Result
from tests.helpers import answer_waiting


def ask(api, game, what, **body):
    assert api.send(game, what, **body).status_code == 202
    answer_waiting()
    return api.send(game, what, **body).json()


def test_a_hint_on_an_open_daily_needs_a_real_true(api, daily):
    game = api.start()
    assert api.send(game, "hint").json()["error"]["code"] == "confirmation_required"
    for confirm in [False, "true", "no", 1, None]:
        assert api.send(game, "hint", confirm=confirm).status_code == 400
    assert not Game.objects.get().assisted


def test_following_hints_wins_and_the_result_stays_frozen(api, daily):
    game = api.play(api.start(), daily.deal.solution[:40])
    hint = ask(api, game, "hint", confirm=True)
    while game["status"] == "playing":
        assert (hint["verdict"], hint["piles"]) == ("reachable", 1)
        game = api.play(game, [hint["move"]])
        hint = api.send(game, "hint").json()
    assert (game["status"], game["assisted"]) == ("won", True)
    assert Result.objects.get().piles == 12


def play_until_stuck(api, game):
    while game["legal_moves"]:
        game = api.play(game, game["legal_moves"][:1])
    assert game["status"] == "stuck"
    return game


def test_a_hint_on_a_stuck_game_has_no_move_and_says_how_far_to_undo(api, daily):
    game = play_until_stuck(api, api.start())
    hint = ask(api, game, "hint", confirm=True)
    assert (hint["verdict"], hint["move"]) == ("unreachable", None)
    assert hint["piles"] == len(game["piles"])
    assert 0 <= hint["rewind_to"] < len(game["moves"])


def test_with_no_worker_the_player_is_told_and_not_marked(api, daily, clock):
    game = api.start()
    assert api.send(game, "hint", confirm=True).status_code == 202
    clock.shift(timedelta(seconds=30))
    response = api.send(game, "hint", confirm=True)
    assert (response.status_code, response.json()["error"]["code"]) == (503, "solver_unavailable")
    assert not Game.objects.get().assisted


def test_asking_again_after_a_202_is_not_counted(api, daily, settings):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "hint": "1/h/player"}
    game = api.start()
    assert api.send(game, "hint", confirm=True).status_code == 202
    game = api.play(game, [ask(api, game, "hint", confirm=True)["move"]])
    assert api.send(game, "hint").status_code == 429


def test_a_review_finds_the_move_that_lost_the_goal(api, daily):
    game = play_until_stuck(api, api.start())
    assert api.send(game, "review").json()["error"]["code"] == "confirmation_required"
    review = ask(api, game, "review", confirm=True)
    assert [position["played"] for position in review["positions"]] == [*game["moves"], None]
    turn = review["turning_point"]
    assert turn["best"] != turn["played"]
    assert review["positions"][turn["step"] + 1]["verdict"] == "unreachable"
    assert Game.objects.get().assisted
