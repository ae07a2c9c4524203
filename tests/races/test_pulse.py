import json

from game.races import pulse, rounds
from game.races.access import racer_in
from game.rules import RESTART
from tests.helpers import run
from tests.races.builders import accounts, client_of, fold, fresh, lobby, run_out, start


def test_a_crowd_shares_one_pulse_which_is_soon_renewed(db, clock, django_assert_num_queries):
    ann, bob, cy = players = accounts("ann bob cy")
    race, client = start(lobby(*players), ann, clock), client_of(cy)
    url = client.get(race.invitation).context["live"]["pulseUrl"]
    first = client.get(url).json()
    run(fold(race, bob, 4), RESTART), fold(race, cy, 1), rounds.give_up(race, ann)
    with django_assert_num_queries(0):
        assert client.get(url).json() == first

    clock.shift(0.25)
    lanes = client.get(url).json()["race"]["racers"]
    assert [(each["name"], each["piles"], each["best"], each["status"]) for each in lanes] == [
        ("cy", 1, 1, "won"),
        ("bob", 12, 4, ""),
        ("ann", 12, 12, "out"),
    ]
    assert client.get(f"/races/live/{race.code}/guess/").status_code == 404


def test_a_phone_that_slept_through_a_round_gets_no_game_in_it(db, clock):
    ann, bob = players = accounts("ann bob")
    race, client = rounds.start_round(lobby(*players, rounds=2), ann), client_of(bob)
    act = client.get(race.invitation).context["state"]["url"]
    run_out(race, clock)
    move = {"version": 0, "move": str(race.current.deal.solution[0])}
    assert client.post(act, move).status_code == 403
    assert rounds.game_in(fresh(race).current, racer_in(race, bob)) is None
    assert "After round 1 of 2" in client.get(race.invitation).text


def test_two_tabs_that_both_saw_the_countdown_play_one_game(db, clock):
    (ann,) = accounts("ann")
    race, tabs = rounds.start_round(lobby(ann), ann), [client_of(ann), client_of(ann)]
    (act,) = {tab.get(race.invitation).context["state"]["url"] for tab in tabs}
    clock.move_to(race.current.opens_at, tick=False)
    move = {"version": 0, "move": str(race.current.deal.solution[0])}
    replies = [tab.post(act, move, headers={"HX-Request": "true"}).json() for tab in tabs]
    assert {(each["game"], each["version"]) for each in replies} == {(str(ann.games.get().id), 1)}


def test_while_one_thread_builds_the_pulse_the_others_get_the_last(db, clock, monkeypatch):
    race, meanwhile = lobby(*accounts("ann")), []
    last = json.loads(pulse.shared_pulse(race.code))["race"]

    def slow_build(code):
        meanwhile.append(json.loads(pulse.shared_pulse(code))["race"])
        return '"new"'

    monkeypatch.setattr(pulse, "_build", slow_build)
    clock.shift(1)
    assert json.loads(pulse.shared_pulse(race.code))["race"] == "new"
    assert meanwhile == [last]
