from datetime import timedelta

import pytest

from game.deals.days import today
from game.play.models import Game, Player
from game.play.players import delete_idle_guests
from tests.helpers import make_daily

pytestmark = pytest.mark.django_db


@pytest.fixture
def address(client, clock):
    """A guest's game, begun today."""
    move = make_daily().deal.solution[0]
    client.post("/daily/today/classic/act/", {"version": 0, "move": str(move)})
    return f"/games/{Game.objects.get().id}/"


def test_a_guest_who_visits_within_each_year_keeps_their_games(client, clock, address):
    for _ in range(3):
        clock.shift(timedelta(days=364))
        delete_idle_guests()
        response = client.get(address)
        assert response.status_code == 200
        assert response.cookies["sessionid"]["max-age"] == 365 * 24 * 60 * 60
    assert Player.objects.get().last_seen == today()


def test_a_session_ends_a_year_after_the_latest_visit(client, clock, address):
    clock.shift(timedelta(days=366))
    assert client.get(address).status_code == 404


def test_a_second_visit_in_a_day_does_not_write_the_session(client, address):
    assert "sessionid" not in client.get(address).cookies
