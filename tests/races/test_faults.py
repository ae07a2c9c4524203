"""A race on a running site: while its programs are killed, and across two web servers."""

import contextlib
import re

import pytest
import requests

from tests.stack.sites import Site, free_port, kill
from tests.stack.test_faults import kept_down
from tests.stack.visitors import Visitor

pytestmark = pytest.mark.slow

SPRINTS = "SELECT 1 FROM races_spare JOIN deals_deal ON id = deal_id WHERE level = 'sprint'"


def win(site, visitor, game):
    solved = "SELECT d.line FROM play_game g JOIN deals_deal d ON d.id = deal_id"
    ((line,),) = site.query(f"{solved} WHERE g.id = %s", game)
    for version, move in enumerate(line.split()):
        body = {"version": version, "move": move}
        assert visitor.post(f"/api/v1/games/{game}/moves/", json=body).ok


def test_a_race_goes_on_without_web_redis_or_workers_and_ends_right():
    with Site() as site:
        site.up()
        site.wait(lambda: len(site.query(SPRINTS)) >= 2)
        host, guest = Visitor(site.url), Visitor(site.url)
        options = {"rounds": 2, "seconds": 900, "name": "Hal"}
        code = host.post("/api/v1/races/", json=options).json()["code"]
        path = f"/api/v1/races/{code}/"
        guest.post(f"{path}join/", json={"name": "Gus"})

        def guests_game():
            with contextlib.suppress(requests.RequestException):
                return guest.get(path).json().get("game")

        def guest_wins():
            win(site, guest, site.wait(guests_game))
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


def test_one_race_runs_across_two_web_servers():
    """Each racer talks to a server of their own, and there is no worker to help either."""
    with Site(WEB_PROCESSES="1") as site:
        site.up()
        site.wait(lambda: len(site.query(SPRINTS)) >= 2)
        site.start("web", "--port", port := free_port())
        host, guest = Visitor(site.url), Visitor(f"http://127.0.0.1:{port}")

        def is_up():
            with contextlib.suppress(requests.RequestException):
                return guest.get("/races/").ok

        site.wait(is_up)
        with kept_down(site, "hints", "prompt", "batch", "beat"):
            options = {"rounds": 1, "seconds": 900, "name": "Hal"}
            code = host.post("/api/v1/races/", json=options).json()["code"]
            path = f"/api/v1/races/{code}/"
            assert guest.post(f"{path}join/", json={"name": "Gus"}).ok
            host.post(f"{path}start/")
            pulse = re.search(r'"pulseUrl": "(.*?)"', host.get(f"/races/{code}/").text)[1]
            site.wait(lambda: host.get(path).json()["game"])
            win(site, guest, guest.get(path).json()["game"])
            site.wait(lambda: host.get(pulse).json()["race"]["racers"][0]["status"] == "won")
            assert guest.get(path).json()["state"] == "playing"
            host.post(f"{path}give-up/")
            seen = [each.get(path).json() for each in (host, guest)]
        assert [each["state"] for each in seen] == ["finished"] * 2
        assert seen[0]["standings"] == seen[1]["standings"]
        assert [(s["name"], s["piles"]) for s in seen[0]["standings"]] == [("Gus", 1), ("Hal", 12)]
