from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session

from game.deals.models import Deal
from game.play.models import Action, Entry, Game, Player
from game.rules import Level
from tests.helpers import NOON, make_daily, make_deal


def refusal(response):
    assert response.json()["error"]["message"]
    return response.status_code, response.json()["error"]["code"]


def test_a_daily_gives_its_cards_but_never_its_line(api, daily):
    response = api.get("/api/v1/dailies/today/classic/")
    assert response.json() == {
        "clue": None,
        "date": "2041-03-04",
        "level": "classic",
        "goal": 1,
        "cards": daily.deal.cards.split(),
        "title": "",
        "note": "",
        "closes_at": "2041-03-05T12:00:00Z",
    }
    assert api.get("/api/v1/dailies/2041-03-04/classic/").json() == response.json()


def test_reading_creates_no_player_and_no_session(api, daily):
    api.get("/api/v1/dailies/today/classic/")
    assert not Player.objects.exists()
    assert not Session.objects.exists()


def test_a_future_day_looks_like_one_that_does_not_exist(api):
    make_daily(NOON.date() + timedelta(days=1))
    for day in ["2041-03-05", "9999-12-31", "0001-01-01"]:
        assert refusal(api.get(f"/api/v1/dailies/{day}/classic/")) == (404, "not_found")
        started = api.post("/api/v1/games/", {"level": "classic", "daily": day})
        assert refusal(started) == (404, "not_found")
    assert not Player.objects.exists()


def test_a_guest_plays_a_daily_to_the_win(api, daily):
    game = api.start()
    assert (game["version"], game["status"], len(game["piles"])) == (0, "playing", 52)
    assert game["legal_moves"] == [str(move) for move in daily.deal.row.legal_moves()]
    game = api.play(game, daily.deal.solution)
    assert (game["status"], game["best_piles"], game["assisted"]) == ("won", 1, False)
    assert game["piles"] == [{"top": str(daily.deal.solution[-1].source), "size": 52}]
    assert Entry.results.get().piles == 1


def test_a_won_relaxed_game_offers_no_move(api):
    deal = make_daily(level=Level.RELAXED).deal
    assert deal.row.replay(deal.solution).legal_moves()
    game = api.play(api.start("relaxed"), deal.solution)
    assert (game["status"], len(game["piles"]), game["legal_moves"]) == ("won", 5, [])


def test_starting_a_daily_again_resumes_it(api, daily):
    game = api.play(api.start(), daily.deal.solution[:3])
    assert api.start() == game == api.get(f"/api/v1/games/{game['id']}/").json()


def test_without_a_daily_the_game_is_practice(api):
    deal = make_deal(use=Deal.Use.POOL, difficulty="hard")
    game = api.post("/api/v1/games/", {"level": "classic", "difficulty": "hard"}).json()
    assert (game["daily"], game["ranked"]) == (None, False)
    assert [pile["top"] for pile in game["piles"]] == deal.cards.split()


def test_an_empty_pool_says_so(api):
    assert refusal(api.post("/api/v1/games/", {"level": "classic"})) == (503, "unavailable")


def test_undo_redo_and_restart(api, daily):
    game = api.play(api.start(), daily.deal.solution[:3])
    seen = []
    for action in ["undo", "redo", "restart"]:
        game = api.send(game, action).json()
        seen.append((game["version"], len(game["piles"]), game["takebacks"], game["best_piles"]))
    assert seen == [(4, 50, 1, 49), (5, 49, 1, 49), (6, 52, 4, 49)]
    assert refusal(api.send(game, "undo")) == (422, "illegal")


def test_a_repeated_move_is_applied_once(api, daily):
    game = api.start()
    first, again = (api.send(game, "moves", move=game["legal_moves"][0]) for _ in range(2))
    assert (again.status_code, again.json()) == (200, first.json())
    assert Action.objects.count() == 1


def test_a_stale_move_is_refused_with_the_current_game(api, daily):
    old = api.start()
    current = api.play(old, daily.deal.solution[:2])
    response = api.send(old, "moves", move=old["legal_moves"][0])
    assert refusal(response) == (409, "stale")
    assert response.json()["game"] == current


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({"move": "AS>AS"}, (422, "illegal")),
        ({"move": "AS"}, (400, "malformed")),
        ({"move": "1X>2Y"}, (400, "malformed")),
        ({"move": "AS>\x00"}, (400, "malformed")),
        ({"move": 7}, (400, "malformed")),
        ({"move": None}, (400, "malformed")),
        ({"version": "0"}, (400, "malformed")),
        ({"version": False}, (400, "malformed")),
        ({"version": 0.5}, (400, "malformed")),
        ({"version": -1}, (400, "malformed")),
        ({"version": 10**40}, (409, "stale")),
    ],
)
def test_a_bad_move_changes_nothing(api, daily, body, expected):
    game = api.start()
    assert refusal(api.send(game, "moves", **{"move": game["legal_moves"][0], **body})) == expected
    assert Game.objects.get().version == 0


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "level"),
        ({"level": "hard"}, "level"),
        ({"level": "classic", "daily": "2041-02-30"}, "daily"),
        ({"level": "classic", "daily": ""}, "daily"),
        ({"level": "classic", "daily": True}, "daily"),
        ({"level": "classic", "daily": 20410304}, "daily"),
    ],
)
def test_a_bad_start_names_the_field_and_creates_no_player(api, daily, body, field):
    response = api.post("/api/v1/games/", body)
    assert refusal(response) == (400, "malformed")
    assert response.json()["error"]["message"].startswith(field)
    assert not Player.objects.exists()


def test_someone_elses_game_is_not_found(api, other, daily):
    game = api.start()
    other.start()
    assert refusal(other.get(f"/api/v1/games/{game['id']}/")) == (404, "not_found")
    assert refusal(other.send(game, "moves", move=game["legal_moves"][0])) == (404, "not_found")


def test_a_guests_move_takes_a_fixed_number_of_queries(api, daily, django_assert_num_queries):
    game = api.play(api.start(), daily.deal.solution[:1])
    # Session, player, lock and write, and the test's savepoint and its release.
    with django_assert_num_queries(6):
        api.play(game, daily.deal.solution[1:2])
