"""Simulated Runs, for the `demo` command."""

from collections.abc import Sequence
from datetime import timedelta
from random import Random

from django.utils import timezone

from game.deals.days import today
from game.play.models import Player
from game.runs.ladder import DURATION
from game.runs.simulated import Runner, simulate_run

PLAYERS = 12


def add_runs(players: Sequence[Player]) -> None:
    """One each for some of the players: most today, and the others on the days before."""
    chance = Random()
    for number, player in enumerate(players[:PLAYERS]):
        ago = timedelta(days=max(number - 7, 0))
        runner = Runner(depth=1 + number % 3, pace=chance.uniform(1.2, 3))
        run = simulate_run(player, runner, timezone.now() - ago - DURATION, chance)
        run.day = today() - ago
        run.save(update_fields=["day"])
