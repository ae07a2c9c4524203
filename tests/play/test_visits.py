from datetime import timedelta

import pytest

from game.deals.days import today
from game.play.models import Game, Player
from leaderboard import upkeep
from tests.helpers import make_daily

pytestmark = pytest.mark.django_db


@pytest.fixture
def page(client, clock):
    """A guest's game, begun today."""
    move = make_daily().deal.solution[0]
    client.post("/daily/today/classic/act/", {"version": 0, "move": str(move)})
    return f"/games/{Game.objects.get().id}/"


def test_a_guest_who_visits_within_each_year_keeps_their_games(client, clock, page):
    for _ in range(3):
        clock.shift(timedelta(days=364))
        upkeep.clean_up()
        response = client.get(page)
        assert response.status_code == 200
        assert response.cookies["sessionid"]["max-age"] == 365 * 24 * 60 * 60
    assert Player.objects.get().last_seen == today()


def test_a_session_ends_a_year_after_the_latest_visit(client, clock, page):
    clock.shift(timedelta(days=366))
    assert client.get(page).status_code == 404


def test_a_second_visit_in_a_day_does_not_write_the_session(client, page):
    assert "sessionid" not in client.get(page).cookies
