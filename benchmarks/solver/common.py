"""Seeded deals and games, a clock, and the form in which a figure is reported."""

import os
import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

import django
import numpy as np

from game.rules import DECK, Level, Move, Row
from game.solver import bands

DATA = Path(__file__).parents[2] / "tests" / "data"

Answer = TypeVar("Answer")
Player = Callable[[list[Move]], Move]


class Figure(NamedTuple):
    name: str
    value: str
    target: str = ""
    met: bool = True

    def __str__(self) -> str:
        outcome = f"  [{'met' if self.met else 'MISSED'}: {self.target}]" if self.target else ""
        return f"{self.name}: {self.value}{outcome}"


def deal(chance: random.Random, cards: int = len(DECK)) -> Row:
    return Row.deal(chance.sample(DECK, cards))


def site_deal(chance: random.Random, level: Level, weekday: int):
    """An unsaved daily, dealt as the site deals it."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "accordion_site.settings")
    django.setup()
    from game.deals import dealing
    from game.deals.models import Deal

    return dealing.new_deal(level, Deal.Use.RESERVED, bands.WEEK[level][weekday], chance=chance)


def play(row: Row, player: Player, goal: int) -> tuple[list[Move], Row]:
    """The player's line, up to the goal or until stuck, and the row where it ends."""
    line: list[Move] = []
    while len(row) > goal and (moves := row.legal_moves()):
        line.append(player(moves))
        row = row.play(line[-1])
    return line, row


def timed(work: Callable[..., Answer], *arguments: object) -> tuple[Answer, float]:
    """The answer and the milliseconds of the whole call, packing and replay included."""
    started = time.process_time()
    answer = work(*arguments)
    return answer, 1000 * (time.process_time() - started)


def spread(times: Sequence[float]) -> str:
    median, high, longest = np.percentile(times, [50, 95, 100])
    return f"median {median:.1f} ms, 95th percentile {high:.1f} ms, longest {longest:.0f} ms"
