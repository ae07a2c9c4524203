"""One race on two web servers, which share only Postgres, Redis and the key. No worker runs."""

import contextlib
import re

import pytest
import requests
from django.db import connection

from game.races.models import Round
from tests.races.builders import stock_deals
from tests.stack.sites import Site, eventually
from tests.stack.visitors import Visitor

pytestmark = pytest.mark.slow


@pytest.fixture
def visitors(transactional_db, servers, settings):
    """One at each server."""
    shared = {
        "DATABASE_URL": "/".join(
            [servers.database_url.rpartition("/")[0], connection.settings_dict["NAME"]]
        ),
        "REDIS_URL": servers.redis_url,
        "SECRET_KEY": settings.SECRET_KEY,
        "WEB_PROCESSES": "1",
    }
    with Site(**shared) as first, Site(**shared) as second:
        started = {site: site.start("web", "--port", site.port) for site in (first, second)}
        for site, process in started.items():
            site.wait(lambda site=site, process=process: answers(site) or process.poll())
            assert process.poll() is None, site.output()
        yield Visitor(first.url), Visitor(second.url)


def answers(site):
    with contextlib.suppress(requests.ConnectionError):
        return Visitor(site.url).get("/races/") is not None


def test_one_race_runs_across_two_web_servers(visitors):
    host, guest = visitors
    stock_deals(1)
    options = {"rounds": 1, "seconds": 900, "name": "Hal"}
    code = host.post("/api/v1/races/", json=options).json()["code"]
    path = f"/api/v1/races/{code}/"
    assert guest.post(f"{path}join/", json={"name": "Gus"}).ok
    assert host.post(f"{path}start/").ok
    pulse = re.search(r'"pulseUrl": "(.*?)"', host.get(f"/races/{code}/").text)[1]
    eventually(lambda: host.get(path).json()["game"])

    moves = f"/api/v1/games/{guest.get(path).json()['game']}/moves/"
    for version, move in enumerate(Round.objects.get().deal.solution):
        assert guest.post(moves, json={"version": version, "move": str(move)}).ok
    eventually(lambda: host.get(pulse).json()["race"]["racers"][0]["status"] == "won")
    assert guest.get(path).json()["state"] == "playing"
    host.post(f"{path}give-up/")

    seen = [each.get(path).json() for each in visitors]
    assert [each["state"] for each in seen] == ["finished"] * 2
    assert seen[0]["standings"] == seen[1]["standings"]
    assert [(s["name"], s["piles"]) for s in seen[0]["standings"]] == [("Gus", 1), ("Hal", 12)]
