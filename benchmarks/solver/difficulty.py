"""How often the simulated players win the site's dailies, on games that did not choose them."""

import random
from calendar import day_name
from collections.abc import Iterator
from statistics import fmean

from benchmarks.solver.common import Figure, site_deal, spread, timed
from game.rules import Level
from game.solver import bands
from game.solver.players import CASUAL, TAUGHT

WEEKS = 12
GAMES = 1000
# The player who is the level's yardstick, and its targets for Monday and Sunday.
TARGETS = {
    Level.CLASSIC: (TAUGHT, bands.Band(0.56, 0.64), bands.Band(0.17, 0.23)),
    Level.RELAXED: (CASUAL, bands.Band(0.95, 0.97), bands.Band(0.80, 0.90)),
}


def measure() -> Iterator[Figure]:
    for level in TARGETS:
        yield from _level(level, random.Random(f"difficulty {level}"))


def _level(level: Level, chance: random.Random) -> Iterator[Figure]:
    yardstick, monday, sunday = TARGETS[level]
    times, casual = [], []
    for weekday in range(7):
        deals, took = zip(
            *(timed(site_deal, chance, level, weekday) for _ in range(WEEKS)), strict=True
        )
        rates = {
            player: fmean(player.win_rate(d.row, d.goal, d.clue, GAMES, chance) for d in deals)
            for player in (CASUAL, TAUGHT)
        }
        times += took
        casual.append(rates[CASUAL])
        target = {0: monday, 6: sunday}.get(weekday)
        yield Figure(
            f"{level.label}, {day_name[weekday]}, simulated wins",
            f"casual {rates[CASUAL]:.1%}, taught {rates[TAUGHT]:.1%}",
            f"{target.low:.0%} to {target.high:.0%}" if target else "",
            not target or target.holds(rates[yardstick]),
        )
    mean = fmean(casual)
    target, met = ("under 5%", mean < 0.05) if yardstick == TAUGHT else ("90%", mean >= 0.9)
    yield Figure(f"{level.label}, the casual player over all days", f"{mean:.1%}", target, met)
    took = f"mean {fmean(times):.0f} ms, {spread(times)}"
    yield Figure(f"{level.label}, choosing a daily", took, "mean 2 s", fmean(times) < 2000)
