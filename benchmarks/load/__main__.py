"""Every figure in docs/performance.md: `python -m benchmarks.load`. It fails on a missed target."""

import argparse
import sys
import time
from pathlib import Path
from pkgutil import resolve_name

from benchmarks.load.server import running_site

# By name, because they import models, which must wait for the site's settings.
PARTS = {
    "throughput": "moves:throughput",
    "long-game": "moves:long_game",
    "shortcuts": "cpu:shortcuts",
    "steady": "crowds:steady",
    "rush": "crowds:rush",
    "redis": "stalls:redis",
    "hints": "stalls:hints",
    "group": "stalls:group",
    "download": "stalls:download",
    "deletion": "stalls:deletion",
    "away": "stalls:away",
    # Last, because it leaves the workers with a queue.
    "advice": "advice:advice",
}
# It takes minutes, so it runs only when it is named.
EXTRA = {"most": "crowds:most"}


def main():
    known = PARTS | EXTRA
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument(
        "parts", nargs="*", help=f"any of {', '.join(known)}; by default, not the last"
    )
    parser.add_argument(
        "--control",
        type=Path,
        metavar="CHECKOUT",
        help="another checkout, with its own .venv, whose site `throughput` times in turns",
    )
    options = parser.parse_args()
    chosen = options.parts or PARTS
    if unknown := set(chosen) - set(known):
        parser.error(f"there is no part called {', '.join(sorted(unknown))}")
    missed = False
    with running_site() as port:
        for name in chosen:
            start = time.monotonic()
            control = (
                [options.control.resolve()] if name == "throughput" and options.control else []
            )
            for text, met in _lines(known[name], port, *control):
                print(text if met else f"MISSED {text}", flush=True)
                missed |= not met
            print(f"    ({name} took {time.monotonic() - start:.0f} s)", flush=True)
    return int(missed)


def _lines(part, *arguments):
    from benchmarks.load.guest import Refused

    try:
        yield from resolve_name(f"benchmarks.load.{part}")(*arguments)
    except Refused as refusal:
        yield f"{part}: {refusal}", False


if __name__ == "__main__":
    sys.exit(main())
