"""A simulated rival. Its whole round is written at the start, and then read off the clock."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.deals.models import Deal
from game.races.models import Strength
from game.rules import Move, format_line, parse_line

Script = Sequence[tuple[float, str]]
"""The seconds since the start, each with the moves that stand from then on."""

QUICKEST_MOVE = 0.8


class Habits(NamedTuple):
    look: float
    """Seconds before each try."""
    pace: float
    """Mean seconds for a move."""
    insight: float
    """The chance that a try finds the win."""


HABITS = {
    Strength.GENTLE: Habits(look=9, pace=3.2, insight=0.1),
    Strength.STEADY: Habits(look=7, pace=2.4, insight=0.25),
    Strength.SHARP: Habits(look=6, pace=1.6, insight=0.55),
}


class Progress(NamedTuple):
    line: tuple[Move, ...]
    best: tuple[Move, ...]
    seconds: int
    """When it made the best line's last move."""


def write_script(deal: Deal, strength: Strength, seconds: int, chance: random.Random) -> Script:
    """A simulated rival's play: it tries a line and starts again, until it wins or time is up."""
    habits, at = HABITS[strength], 0.0
    script = []
    while at < seconds:
        at += habits.look * chance.uniform(0.6, 1.4)
        has_seen_it = chance.random() < habits.insight
        line = deal.solution if has_seen_it else tuple(_wander(deal, chance))
        for made in range(1, len(line) + 1):
            at += QUICKEST_MOVE + chance.expovariate(1 / (habits.pace - QUICKEST_MOVE))
            script.append((round(at, 1), format_line(line[:made])))
        if len(line) == deal.size - deal.goal:
            break
        at += habits.pace
        script.append((round(at, 1), ""))
    return [step for step in script if step[0] < seconds]


def _wander(deal: Deal, chance: random.Random) -> Iterator[Move]:
    row = deal.row
    while len(row) > deal.goal and (moves := row.legal_moves()):
        yield (move := chance.choice(moves))
        row = row.play(move)


def progress_of(script: Script, elapsed: float) -> Progress | None:
    """How far a simulated rival has got, or None before its first move."""
    steps = [(at, parse_line(line)) for at, line in script if at <= elapsed]
    if not steps:
        return None
    at, best = max(steps, key=lambda step: len(step[1]))
    return Progress(steps[-1][1], best, int(at))
