"""A simulated player of Runs, for the demo and the ladder's benchmark."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from django.db import transaction

from game.play.actions import record_commands
from game.play.models import Player
from game.puzzles.lookahead import play_out
from game.rules import RESTART, Command, Row
from game.runs import runs
from game.runs.models import Run

# It restarts a row on which it is stuck, and skips it after so many tries.
TRIES = 3


class Runner(NamedTuple):
    depth: int
    """How many moves it looks ahead."""
    pace: float
    """Its mean seconds a command."""

    def steps(self, row: Row, chance: Random) -> Iterator[tuple[Command, timedelta]]:
        """Each command with the time that it takes. Unless they win, it then skips the row."""
        for tries in range(TRIES):
            line = play_out(row, self.depth, chance)
            for command in [RESTART] * bool(tries) + list(map(Command.move, line)):
                yield command, timedelta(seconds=self.pace * chance.uniform(0.5, 1.5))
            if len(line) == len(row) - 1:
                return


@transaction.atomic
def simulate_run(player: Player, runner: Runner, at: datetime, chance: Random) -> Run:
    """A whole Run, recorded as any is. It must begin over three minutes ago."""
    run = runs.start_run(player, at)
    while not run.is_over_at(at):
        game, timed = runs.game_on(run, run.rung, lock=True), []
        for command, taken in runner.steps(game.row, chance):
            if not run.is_over_at(at := at + taken):
                timed.append((command, at))
        if timed:
            record_commands(game, timed)
        if len(game.row) > 1 and not run.is_over_at(at):
            runs.skip_at(run, at)
        run.refresh_from_db(fields=["score", "rung", "ends_at"])
    return run
