"""Whether the rating belongs to the deal and holds for another player, and where its bands lie."""

import random
from collections.abc import Iterator
from statistics import correlation, fmean, quantiles, stdev

from benchmarks.solver.common import Figure, deal, play
from game.rules import Level, Row
from game.solver import bands
from game.solver.bands import Difficulty
from game.solver.difficulty import falls_to_habit, mean_piles, rate

DEALS = 5000
REPLAYED = 1500


def measure() -> Iterator[Figure]:
    for level in Level:
        yield from _level(level, random.Random(f"difficulty {level}"))


def _level(level: Level, chance: random.Random) -> Iterator[Figure]:
    ratings: dict[Row, float] = {}
    dealt = 0
    while len(ratings) < DEALS:
        row, dealt = deal(chance), dealt + 1
        if not falls_to_habit(row, level):
            ratings[row] = rate(row, level).mean_piles
    yield Figure(f"{level.label} deals that fall to no habit", f"{DEALS / dealt:.1%}")
    for name, parts in (("thirds", 3), ("sevenths", 7)):
        cuts = quantiles(ratings.values(), n=parts)
        yield Figure(f"{level.label} {name}", ", ".join(f"{cut:.2f}" for cut in cuts))

    rows = list(ratings)[:REPLAYED]
    again = [mean_piles(row, level, chance) for row in rows]
    r = correlation([ratings[row] for row in rows], again)
    yield Figure(f"{level.label}, two runs correlate at", f"{r:.3f}", "0.9 or more", r >= 0.9)

    left: dict[Difficulty, list[int]] = {band: [] for band in Difficulty}
    for row in rows:
        left[bands.difficulty(level, ratings[row])].append(_other_player(row, level, chance))
    easy, hard = left[Difficulty.EASY], left[Difficulty.HARD]
    error = (stdev(easy) ** 2 / len(easy) + stdev(hard) ** 2 / len(hard)) ** 0.5
    yield Figure(
        f"{level.label}, another player leaves",
        "; ".join(
            f"{band} {fmean(piles):.1f} piles, wins {piles.count(level.goal) / len(piles):.0%}"
            for band, piles in left.items()
        ),
        "more on hard than on easy, by three standard errors",
        fmean(hard) - fmean(easy) > 3 * error,
    )


def _other_player(row: Row, level: Level, chance: random.Random) -> int:
    """It never looks ahead, takes any of the three rightmost moves, and uses only game.rules."""
    _, end = play(row, lambda moves: chance.choice(moves[-3:]), level.goal)
    return len(end)
