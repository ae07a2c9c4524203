"""Does the Run's ladder sort simulated players? python -m benchmarks.puzzles.ladder

Players of four strengths and three speeds each play some Runs, through the site's own services.
It starts its own Postgres and Redis, and first times the making of rows.
"""

import argparse
import time
from random import Random
from statistics import fmean, stdev

import django

from benchmarks.homes import running_home

DEPTHS, PACES = (1, 2, 4, 6), (3.0, 2.0, 1.0)


def time_stocking():
    from game.puzzles import stocking
    from game.puzzles.bands import BANDS
    from game.solver.search import warm

    warm()
    began = time.monotonic()
    for band in BANDS * 3:
        stocking.add_rows(stocking.find_rows(band, stocking.BATCH))
    rate = 3 * len(BANDS) * stocking.BATCH / (time.monotonic() - began)
    print(f"{rate:.0f} rows a second, in equal numbers from every band")


def scores(runner, count, chance):
    from django.utils import timezone

    from game.play.models import Player
    from game.puzzles.stocking import stock_some
    from game.runs.ladder import DURATION
    from game.runs.simulated import simulate_run

    while stock_some():
        pass
    player = Player.objects.create()
    return [
        simulate_run(player, runner, timezone.now() - DURATION, chance).score for _ in range(count)
    ]


def report(count, seed):
    from game.puzzles import stocking
    from game.runs.simulated import Runner

    stocking.CHANCE = chance = Random(seed)
    spreads = []
    print("| moves ahead |", " | ".join(f"{pace:.0f} s a move" for pace in PACES), "|")
    print("| --- " * (1 + len(PACES)) + "|")
    for depth in DEPTHS:
        found = [scores(Runner(depth, pace), count, chance) for pace in PACES]
        spreads += map(stdev, found)
        cells = (f"{fmean(each):.1f} ± {stdev(each):.1f}" for each in found)
        print(f"| {depth} |", " | ".join(cells), "|", flush=True)
    print(f"mean standard deviation of one player's Runs: {fmean(spreads):.1f} rows")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=10, help="Runs of each player")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with running_home():
        django.setup()
        from django.core.management import call_command

        call_command("migrate", verbosity=0)
        time_stocking()
        report(options.runs, options.seed)


if __name__ == "__main__":
    main()
