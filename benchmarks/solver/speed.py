"""How quickly deals are won and positions decided, and in how much memory."""

import math
import random
import resource
import sys
from collections.abc import Iterator
from statistics import fmean

from benchmarks.solver.common import DATA, Figure, deal, play, spread, timed
from game.rules import DECK, Row, parse_row
from game.solver.beam import MAX_WIDTH, sweep
from game.solver.search import solve
from game.solver.verdicts import Verdict

ROWS = 10_000


def deals() -> Iterator[Figure]:
    chance = random.Random("deals")
    hard = (DATA / "hard-deals.txt").read_text().splitlines()
    yield from _win("Random deals", [deal(chance) for _ in range(ROWS)])
    yield from _win("Hard deals", list(map(parse_row, hard)))


def _win(name: str, rows: list[Row]) -> Iterator[Figure]:
    solutions, times = zip(*(timed(solve, row) for row in rows), strict=True)
    won = sum(len(row.replay(found.moves)) == 1 for row, found in zip(rows, solutions, strict=True))
    yield Figure(f"{name} won", f"{won} of {len(rows)}", "all", won == len(rows))
    mean = fmean(times)
    yield Figure(f"{name}, mean", f"{mean:.2f} ms ({spread(times)})", "3 ms or less", mean <= 3)


def positions() -> Iterator[Figure]:
    chance = random.Random("positions")
    rows = [_met_in_random_play(chance, chance.randint(8, 52)) for _ in range(ROWS)]
    solutions, times = zip(*(timed(solve, row) for row in rows), strict=True)
    lost = sum(found.verdict is Verdict.UNREACHABLE for found in solutions)
    yield Figure("Positions", f"{ROWS} of 8 to 52 piles, {lost} lost; {spread(times)}")
    for limit, target in ((25, 0.95), (1000, 0.999)):
        # Stricter than a verdict alone: a lost row counts once its fewest piles are proved too.
        share = fmean(s.optimal and ms <= limit for s, ms in zip(solutions, times, strict=True))
        yield Figure(f"Decided in {limit} ms", f"{share:.2%}", f"{target:.1%}", share >= target)


def _met_in_random_play(chance: random.Random, piles: int) -> Row:
    while True:
        _, row = play(deal(chance), chance.choice, piles)
        if len(row) == piles:
            return row


def memory() -> Iterator[Figure]:
    """The widest sweep, forced on a deck in suit order, where nearly every move is legal."""
    sweep(Row.deal(DECK), 1, len(DECK), MAX_WIDTH, math.inf)
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6
    yield Figure("Peak memory of the whole process", f"{peak:.0f} MB", "under 500 MB", peak < 500)
