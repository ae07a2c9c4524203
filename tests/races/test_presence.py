"""Nobody waits for someone who has gone."""

import pytest

from game.races import lobbies, rounds, settling
from game.races.standings import standings_of
from tests.races.builders import (
    accounts,
    call,
    client_of,
    fold,
    fresh,
    game_of,
    lobby,
    press,
    run_out,
    start,
    stay,
)


def heartbeat(client, live):
    return client.get(live["pulseUrl"] + live["here"]).json()["race"]


def test_a_round_does_not_wait_for_someone_who_went_before_the_start(commits, clock):
    ann, bob, _ = players = accounts("ann bob cy")
    race = start(lobby(*players, seconds=900), ann, clock)
    clock.shift(30)
    fold(race, bob, 6), fold(race, ann, 1)
    assert fresh(race).state == "playing"
    fold(race, bob, 1)
    assert fresh(race).state == "finished"


def test_a_dropped_line_has_twenty_seconds(commits, clock):
    ann, bob = players = accounts("ann bob")
    race, client = start(lobby(*players, seconds=900), ann, clock), client_of(ann)
    live = client.get(race.invitation).context["live"]
    clock.shift(60)
    fold(race, bob, 9), fold(race, ann, 1)
    clock.shift(20)
    assert heartbeat(client, live)["scene"] == "round 1"
    clock.shift(5)
    assert heartbeat(client, live)["scene"].startswith("finished")


def test_a_heartbeat_needs_its_racers_proof(db, clock, client):
    ann, bob = accounts("ann bob")
    race = lobby(ann, bob)
    live, then = client_of(ann).get(race.invitation).context["live"], bob.racer_set.get()
    clock.shift(60)
    proof = live["here"].partition("&")[2]
    client.get(f"{live['pulseUrl']}?racer={then.pk}&{proof}")
    assert bob.racer_set.get().seen_at == then.seen_at


@pytest.mark.parametrize("names", ["ann", "ann bob"])
def test_the_absent_keep_their_time_while_nobody_waits(commits, clock, names):
    ann, *others = players = accounts(names)
    race = start(lobby(*players, seconds=900), ann, clock)
    clock.shift(9)
    for winner in others:
        fold(race, winner, 1)
    clock.shift(300)
    settling.settle_races()
    assert fresh(race).state == "playing"


def test_only_the_host_ends_a_round(db, clock):
    ann, bob = players = accounts("ann bob")
    race, host = rounds.start_round(lobby(*players, rounds=2), ann), client_of(ann)
    path = f"races/{race.code}/end-round"
    assert call(host, path).status_code == 422
    clock.shift(9)
    fold(race, bob, 7)
    assert call(client_of(bob), path).status_code == 403
    for _ in range(2):
        reply = call(host, path).json()
        assert (reply["state"], reply["standings"][0]["piles"]) == ("between", 7)
    start(race, ann, clock)
    clock.shift(1)
    press(host, race, "end-round:1")
    assert fresh(race).state == "playing"


def test_the_role_stays_passed_until_the_host_returns(commits, clock):
    ann, bob = players = accounts("ann bob")
    race, client = lobby(*players, rounds=3), client_of(bob)
    clock.shift(25)
    for _ in range(2):
        assert call(client, f"races/{race.code}/start").json()["state"] == "countdown"
        clock.shift(15)
        fold(race, bob, 1)
    assert client_of(ann).get(race.invitation).context["is_host"]


def test_a_rematch_takes_those_who_are_there_also_from_a_replay(db, clock):
    ann, bob, cy = players = accounts("ann bob cy")
    race = start(lobby(*players, rounds=3), ann, clock)
    lobbies.set_locked(race, ann, True)
    fold(race, ann, 3)
    run_out(race, clock)
    lobbies.finish_early(race, ann)
    client, replay = client_of(bob), f"/races/{race.code}/rounds/1/replay/{ann.racer_set.get().pk}/"
    live = client.get(replay).context["live"]
    clock.shift(60)
    heartbeat(client, live), stay(race, ann)
    rematch = lobbies.open_rematch(race, ann)
    assert [each.name for each in standings_of(rematch)] == ["ann", "bob"]
    assert rematch.round_count == 3
    clock.shift(1)
    assert heartbeat(client, live)["rematch"] == rematch.invitation
    assert rematch.code in client.get(replay).context["live"]["pulseUrl"]
    assert lobbies.join_race(rematch, cy).plays


@pytest.mark.parametrize(("deed", "plays"), [("start-playing", True), ("start-watching", False)])
def test_the_big_screen_asks_whether_the_host_plays(db, clock, deed, plays):
    ann, _ = players = accounts("ann bob")
    race, host = lobby(*players), client_of(ann)
    assert f'value="{deed}:1"' in host.get(f"/races/{race.code}/screen/").text
    onward = host.post(f"/races/{race.code}/do/", {"do": f"{deed}:1", "screen": ""}).url
    assert onward.endswith("/screen/") != plays
    clock.shift(6)
    assert (game_of(race, ann) is not None) == plays
    assert 'value="end-round:1"' in host.get(f"/races/{race.code}/screen/").text
