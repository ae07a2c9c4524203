"""Every figure in docs/solver.md: `python -m benchmarks.solver`. It fails if a target is missed."""

import argparse
import platform
import sys
from pathlib import Path

from benchmarks.solver import difficulty, history, openings, solvitaire, speed, verdicts
from game.solver.search import warm

PARTS = {
    "deals": speed.deals,
    "positions": speed.positions,
    "memory": speed.memory,
    "verdicts": verdicts.measure,
    "history": history.measure,
    "difficulty": difficulty.measure,
    "openings": openings.measure,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.solver", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--solvitaire", type=Path, metavar="BINARY", help="also race Solvitaire")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part called {', '.join(sorted(unknown))}")
    if options.solvitaire and not options.solvitaire.is_file():
        parser.error(f"there is no file at {options.solvitaire}")

    parts = [PARTS[name]() for name in options.parts or PARTS]
    if options.solvitaire:
        parts.append(solvitaire.measure(options.solvitaire.absolute()))
    warm()
    print(f"Python {platform.python_version()}, {platform.machine()}. Times are processor time.")
    missed = 0
    for part in parts:
        for figure in part:
            print(figure, flush=True)
            missed += not figure.met
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
