from datetime import timedelta

import pytest

from game.coach.models import StoredVerdict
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
    tasks.clean_up()
    assert set(Player.objects.all()) == {account, recent}
    assert Game.objects.get() == kept


def test_old_verdicts_are_deleted(clock):
    for row in ("AS", "KS"):
        StoredVerdict.objects.create(row=row, goal=1, verdict="reachable", piles=1)
        clock.shift(timedelta(days=20))
    tasks.clean_up()
    assert StoredVerdict.objects.get().row == "KS"
