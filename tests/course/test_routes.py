"""The course is open to everyone, and stores nothing until a row is won."""

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse

from game.play.models import Game, Player
from tests.helpers import make_player
from tests.leaderboard.builders import visitor
from tests.test_routes import routes

OPEN = {"course": [], "course-lesson": ["order"], "course-drill": ["order", 2]}


def test_every_route_is_listed():
    assert {name for name, _ in routes(package="game.puzzles.course")} == set(OPEN)


@pytest.mark.django_db
@pytest.mark.parametrize("who", ["nobody", "guest", "account"])
def test_anyone_may_open_and_play_it_and_nothing_is_stored(client, who):
    if who != "nobody":
        client = visitor(make_player())
    if who == "account":
        client.force_login(make_player("player1").user)
    before = [model.objects.count() for model in (Player, Game, Session)]
    for name, arguments in OPEN.items():
        assert client.get(reverse(name, args=arguments)).status_code == 200
    assert client.post("/course/order/", {"move": "9C>AC"}, follow=True).status_code == 200
    assert [model.objects.count() for model in (Player, Game, Session)] == before
