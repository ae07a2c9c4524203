import pytest
from django.test import Client

from game.races.models import Challenge, Round
from game.rules import Level
from tests.races.builders import call, stock_deals


def play_out(client, game_id, deal):
    for version, move in enumerate(deal.solution):
        game = call(client, f"games/{game_id}/moves", version=version, move=str(move)).json()
    return game


def test_two_guests_run_a_race(commits, clock):
    stock_deals(1)
    host, guest = Client(), Client()
    race = call(host, "races", level="sprint", rounds=1, seconds=30, name="Hal").json()
    path = f"races/{race['code']}"
    assert (race["state"], race["round"], race["game"], race["hosting"]) == ("lobby", 0, None, True)
    assert call(guest, f"{path}/join").json()["error"]["code"] == "malformed"
    joined = call(guest, f"{path}/join", name="Gus").json()
    assert [each["name"] for each in joined["standings"]] == ["Hal", "Gus"]
    assert call(guest, f"{path}/start").status_code == 403
    race = call(host, f"{path}/start").json()
    assert (race["state"], race["round"], race["game"]) == ("countdown", 1, None)

    clock.shift(12)
    race = guest.get(f"/api/v1/{path}/").json()
    assert race["state"] == "playing"
    assert play_out(guest, race["game"], Round.objects.get().deal)["status"] == "won"
    race = call(host, f"{path}/give-up").json()
    assert race["state"] == "finished"
    assert race["standings"] == [
        {"rank": 1, "name": "Gus", "piles": 1, "seconds": 7},
        {"rank": 2, "name": "Hal", "piles": 12, "seconds": 30},
    ]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("races", {"rounds": 0}),
        ("races", {"rounds": 11}),
        ("races", {"seconds": 29}),
        ("races", {"seconds": 901}),
        ("races", {"level": "puzzle"}),
        ("challenges", {"hours": 0}),
        ("challenges", {"hours": 169}),
    ],
)
def test_options_out_of_range_are_refused(db, client, path, body):
    assert call(client, path, name="Hal", **body).status_code == 400


def test_a_challenge_runs_on_each_players_own_clock(db, clock):
    stock_deals(1, Level.RELAXED)
    early, late = Client(), Client()
    path = "challenges/" + call(early, "challenges", level="relaxed", hours=2).json()["code"]
    deal = Challenge.objects.get().deal
    first = call(early, f"{path}/start", name="Eve").json()
    clock.shift(600)
    assert call(early, f"{path}/start").json()["id"] == first["id"]
    assert call(late, f"{path}/start", name="EVE").status_code == 422
    second = call(late, f"{path}/start", name="Lee").json()
    clock.shift(60)
    play_out(early, first["id"], deal), play_out(late, second["id"], deal)
    results = [
        {"rank": 1, "name": "Lee", "piles": 5, "takebacks": 0, "seconds": 60},
        {"rank": 2, "name": "Eve", "piles": 5, "takebacks": 0, "seconds": 660},
    ]
    assert Client().get(f"/api/v1/{path}/").json()["standings"] == results

    clock.shift(7200)
    assert call(Client(), f"{path}/start", name="Tardy").json()["ranked"] is False
    assert Client().get(f"/api/v1/{path}/").json()["standings"] == results
