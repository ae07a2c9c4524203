"""How hard a deal is for a person, estimated from simulated play."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean

from game.rules import Level, Move, Row


@dataclass(frozen=True, slots=True)
class Rating:
    mean_piles: float
    falls_to_habit: bool


def rate(row: Row, level: Level) -> Rating:
    chance = random.Random(str(row))
    piles = [_play(row, lambda moves: chance.choice(moves[-3:])) for _ in range(10)]
    habit = min(_play(row, lambda moves: moves[0]), _play(row, lambda moves: moves[-1]))
    return Rating(fmean(piles), habit <= level.goal)


def _play(row: Row, choose: Callable[[list[Move]], Move]) -> int:
    while moves := row.legal_moves():
        row = row.play(choose(moves))
    return len(row)
