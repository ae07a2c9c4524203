"""Every figure in docs/performance.md: `python -m benchmarks.load`. It fails on a missed target."""

import argparse
import sys
from pkgutil import resolve_name

from benchmarks.load.server import running_site

# By name, because they import models, which must wait for the site's settings.
PARTS = {
    "throughput": "moves:throughput",
    "long-game": "moves:long_game",
    "steady": "crowds:steady",
    "rush": "crowds:rush",
    "most": "crowds:most",
    # Last, because it leaves the workers with a queue.
    "advice": "advice:advice",
}


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    chosen = parser.parse_args().parts or PARTS
    if unknown := set(chosen) - set(PARTS):
        parser.error(f"there is no part called {', '.join(sorted(unknown))}")
    missed = False
    with running_site() as port:
        for name in chosen:
            for text, met in resolve_name(f"benchmarks.load.{PARTS[name]}")(port):
                print(text if met else f"MISSED {text}", flush=True)
                missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
