"""A race on a running site, whose programs are killed in mid-round."""

import contextlib

import pytest
import requests

from tests.stack.sites import Site, kill
from tests.stack.test_faults import kept_down
from tests.stack.visitors import Visitor

pytestmark = pytest.mark.slow


def test_a_race_goes_on_without_web_redis_or_workers_and_ends_right():
    with Site() as site:
        site.up()
        sprints = "SELECT 1 FROM races_spare JOIN deals_deal ON id = deal_id WHERE level = 'sprint'"
        site.wait(lambda: len(site.query(sprints)) >= 2)
        host, guest = Visitor(site.url), Visitor(site.url)
        options = {"rounds": 2, "seconds": 900, "name": "Hal"}
        code = host.post("/api/v1/races/", json=options).json()["code"]
        path = f"/api/v1/races/{code}/"
        guest.post(f"{path}join/", json={"name": "Gus"})

        def guests_game():
            with contextlib.suppress(requests.RequestException):
                return guest.get(path).json().get("game")

        def guest_wins():
            game = site.wait(guests_game)
            solved = "SELECT d.line FROM play_game g JOIN deals_deal d ON d.id = deal_id"
            ((line,),) = site.query(f"{solved} WHERE g.id = %s", game)
            for version, move in enumerate(line.split()):
                body = {"version": version, "move": move}
                assert guest.post(f"/api/v1/games/{game}/moves/", json=body).ok
            return host.post(f"{path}give-up/").json()

        host.post(f"{path}start/")
        site.wait(guests_game)
        kill(*site.processes("web"))
        site.wait(guests_game)
        with kept_down(site, "redis", "hints", "prompt", "batch", "beat"):
            assert guest_wins()["state"] == "between"
            host.post(f"{path}start/")
            race = guest_wins()
        assert race["state"] == "finished"
        assert [(s["name"], s["piles"]) for s in race["standings"]] == [("Gus", 2), ("Hal", 24)]
        site.wait(lambda: site.query("SELECT 1 FROM races_racer WHERE place = 1"))
