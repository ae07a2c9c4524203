"""Simulated puzzle play, for the `demo` command."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from game.play.actions import record_commands
from game.play.models import Player
from game.puzzles.attempts import start_rated_puzzle
from game.puzzles.lookahead import play_out
from game.puzzles.stocking import stock_some
from game.rules import Command

PLAYERS, PUZZLES_EACH = 12, 14


def add_puzzles(players: Sequence[Player]) -> None:
    """Some of the players solve a puzzle every other day, enough for a place on the board."""
    chance, now = Random(), timezone.now()
    while stock_some():
        pass
    for days_ago in range(2 * PUZZLES_EACH, 0, -2):
        for number, player in enumerate(players[:PLAYERS]):
            simulate_puzzle(player, 1 + number % 4, now - timedelta(days=days_ago), chance)


@transaction.atomic
def simulate_puzzle(player: Player, depth: int, at: datetime, chance: Random) -> None:
    """Play the next rated puzzle to its end, looking so many moves ahead."""
    game = start_rated_puzzle(player)
    line = play_out(game.row, depth, chance)
    moments = (at + timedelta(seconds=3 * step) for step in range(len(line)))
    record_commands(game, zip(map(Command.move, line), moments, strict=True))
