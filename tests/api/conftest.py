import pytest
import time_machine
from rest_framework.test import APIClient

from tests.helpers import NOON, make_daily


@pytest.fixture(autouse=True)
def clock(db):
    with time_machine.travel(NOON, tick=False) as traveller:
        yield traveller


@pytest.fixture
def daily():
    return make_daily(seed=1)


class Api(APIClient):
    def __init__(self, **options):
        super().__init__(**options)
        self.default_format = "json"

    def start(self, level="classic", daily="today"):
        return self.post("/api/v1/games/", {"level": level, "daily": daily}).json()

    def send(self, game, action, **body):
        return self.post(
            f"/api/v1/games/{game['id']}/{action}/", {"version": game["version"], **body}
        )

    def play(self, game, moves):
        for move in moves:
            game = self.send(game, "moves", move=str(move)).json()
        return game


@pytest.fixture
def api():
    return Api()


@pytest.fixture
def other():
    return Api()
