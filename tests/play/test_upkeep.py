from datetime import timedelta

import pytest

from game.play import tasks
from game.play.models import Game, Player
from tests.helpers import make_daily, make_player, play_daily

pytestmark = pytest.mark.django_db


def test_only_guests_idle_for_a_year_are_deleted(clock):
    daily = make_daily()
    idle, account = make_player(), make_player("player1")
    play_daily(idle, daily, 50)
    kept = play_daily(account, daily, 50)
    clock.shift(timedelta(days=1))
    recent = make_player()
    clock.shift(timedelta(days=365))
    tasks.delete_idle_guests()
    assert set(Player.objects.all()) == {account, recent}
    assert Game.objects.get() == kept
