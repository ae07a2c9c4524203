"""Whether the estimate belongs to the deal and holds for another player, and where bands lie."""

import random
from collections.abc import Iterator
from statistics import correlation, fmean, quantiles, stdev

from benchmarks.solver.common import Figure, deal, play, site_deal, spread, timed
from game.rules import Level, Row
from game.solver import bands
from game.solver.bands import Difficulty
from game.solver.difficulty import estimate, is_too_easy, mean_piles
from game.solver.search import solve

DEALS = 5000
REPLAYED = 1500
WEEKS = 20


def measure() -> Iterator[Figure]:
    for level in bands.THIRDS:
        yield from _level(level, random.Random(f"difficulty {level}"))
        yield _dealing(level, random.Random(f"dealing {level}"))


def _level(level: Level, chance: random.Random) -> Iterator[Figure]:
    means: dict[Row, float] = {}
    dealt = 0
    while len(means) < DEALS:
        row, dealt = deal(chance), dealt + 1
        if not is_too_easy(row, level):
            means[row] = estimate(row, level).mean_piles
    yield Figure(f"{level.label} deals that are not too easy", f"{DEALS / dealt:.2%}")
    for name, parts in (("thirds", 3), ("sevenths", 7)):
        cuts = quantiles(means.values(), n=parts)
        yield Figure(f"{level.label} {name}", ", ".join(f"{cut:.2f}" for cut in cuts))

    rows = list(means)[:REPLAYED]
    again = [mean_piles(row, level, chance) for row in rows]
    r = correlation([means[row] for row in rows], again)
    yield Figure(f"{level.label}, two runs correlate at", f"{r:.3f}", "0.9 or more", r >= 0.9)

    left: dict[Difficulty, list[int]] = {band: [] for band in Difficulty}
    for row in rows:
        left[bands.difficulty(level, means[row])].append(_other_player(row, level, chance))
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


def _dealing(level: Level, chance: random.Random) -> Figure:
    times = [timed(_deal_for_weekday, level, day % 7, chance)[1] for day in range(7 * WEEKS)]
    return Figure(f"{level.label}, dealing for a given weekday", spread(times))


def _deal_for_weekday(level: Level, weekday: int, chance: random.Random) -> None:
    """The work of dealing a daily, without the database."""
    while True:
        row = site_deal(chance, level)
        if bands.weekday(level, estimate(row, level).mean_piles) == weekday:
            solve(row, level.goal)
            return


def _other_player(row: Row, level: Level, chance: random.Random) -> int:
    """It never looks ahead, takes any of the three rightmost moves, and uses only game.rules."""
    _, end = play(row, lambda moves: chance.choice(moves[-3:]), level.goal)
    return len(end)
