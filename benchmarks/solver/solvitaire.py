"""A race with Solvitaire (github.com/thecharlieblake/Solvitaire), on the same deals in turn."""

import json
import random
import resource
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from benchmarks.solver.common import Figure, deal, timed
from game.rules import Row
from game.solver.search import solve

DEALS = 100
CAP_SECONDS = 5


def measure(binary: Path) -> Iterator[Figure]:
    chance = random.Random("solvitaire")
    ours, theirs = [], []
    for _ in range(DEALS):
        row = deal(chance)
        solution, spent = timed(solve, row)
        ours.append((solution.piles == 1, spent))
        theirs.append(_run(binary, row))
    means = []
    for name, results in (("Solvitaire", theirs), ("Accordion", ours)):
        wins, times = zip(*results, strict=True)
        means.append(fmean(times))
        yield Figure(name, f"won {sum(wins)} of {DEALS}, mean {means[-1]:.2f} ms")
    ratio = means[0] / means[1]
    yield Figure("Faster than Solvitaire by", f"{ratio:.0f} times", "300 or more", ratio >= 300)


def _run(binary: Path, row: Row) -> tuple[bool, float]:
    """Whether Solvitaire won within the cap, and its milliseconds."""
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        json.dump({"accordion": [card.face + card.suit for card in row.tops]}, file)
        file.flush()
        before = _children_ms()
        run = subprocess.run(
            [binary, "--type", "accordion", "--classify", file.name],
            capture_output=True,
            text=True,
            preexec_fn=_cap,
        )
    if run.returncode in (-signal.SIGKILL, -signal.SIGXCPU):
        return False, 1000 * CAP_SECONDS
    run.check_returncode()
    _, outcome, search_ms, *_ = run.stdout.split(",")
    # Its own clock leaves out starting and freeing memory, but runs on while it waits for a core.
    return outcome.strip() == "solved", min(float(search_ms), _children_ms() - before)


def _cap() -> None:
    """Its own --timeout is wall time, which would give it less on a busy machine."""
    resource.setrlimit(resource.RLIMIT_CPU, (CAP_SECONDS, CAP_SECONDS))


def _children_ms() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (usage.ru_utime + usage.ru_stime)
