"""The solver's answers beside those that are known from elsewhere."""

import csv
import math
import random
from collections.abc import Iterator

from benchmarks.solver.common import DATA, Figure, deal
from game.rules import parse_row
from game.solver.search import solve
from game.solver.verdicts import Verdict

PUBLISHED = 0.4702
"""The share of 18-card rows that can be won (Blake and Gent, JAIR 85)."""
ROWS = 40_000


def measure() -> Iterator[Figure]:
    known = list(csv.DictReader((DATA / "positions.tsv").read_text().splitlines(), delimiter="\t"))
    agreed = 0
    for position in known:
        found = solve(parse_row(position["row"]))
        agreed += found.optimal and found.piles == int(position["fewest_piles"])
    yield Figure("Known positions agreed", f"{agreed} of {len(known)}", "all", agreed == len(known))

    chance = random.Random("eighteen")
    verdicts = [solve(deal(chance, 18)).verdict for _ in range(ROWS)]
    share, unknown = verdicts.count(Verdict.REACHABLE) / ROWS, verdicts.count(Verdict.UNKNOWN)
    error = 1.96 * math.sqrt(share * (1 - share) / ROWS)
    yield Figure(
        "18-card rows won",
        f"{share:.2%} ± {error:.2%} of {ROWS}, {unknown} unknown",
        f"{PUBLISHED:.2%} within the 95% interval",
        abs(share - PUBLISHED) <= error and not unknown,
    )
