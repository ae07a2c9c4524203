"""The table on the tips page: `python -m benchmarks.habits`. It is seeded and times nothing."""

import random
from collections.abc import Callable
from statistics import fmean

from game.rules import DECK, LEAP, Move, Row

DEALS = 2000

# A habit scores each legal move. The highest is played, and chance breaks ties.
Habit = Callable[[Row, Move], int]
HABITS: dict[str, Habit] = {
    "The move that leaves most matches": lambda row, move: len(row.play(move).legal_moves()),
    "The rightmost move": lambda row, move: row.place(move.source),
    "A leap, if there is one": lambda row, move: row.distance(move) == LEAP,
    "Any move, at random": lambda row, move: 0,
    "The leftmost move": lambda row, move: -row.place(move.source),
}


def piles_left(habit: Habit, seed: int) -> int:
    rng = random.Random(seed)
    row = Row.deal(rng.sample(DECK, len(DECK)))
    while moves := row.legal_moves():
        row = row.play(max(moves, key=lambda move: (habit(row, move), rng.random())))
    return len(row)


def mean_piles(habit: Habit, deals: int) -> float:
    return fmean(piles_left(habit, seed) for seed in range(deals))


if __name__ == "__main__":
    for name, habit in HABITS.items():
        print(f"{mean_piles(habit, DEALS):4.1f}  {name}")
