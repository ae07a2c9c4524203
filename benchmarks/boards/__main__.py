"""Times the boards with 1,000,000 results, 100,000 of them on one day: python -m benchmarks.boards

It starts its own Postgres and Redis, and removes them afterwards unless --home names a folder in
which to keep the loaded database for another run on the same day.
"""

import argparse
import importlib
from pathlib import Path

from benchmarks.homes import running_home


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path)
    parser.add_argument("--requests", type=int, default=100, help="for each line of the table")
    options = parser.parse_args()
    with running_home(options.home) as home:
        (home.path / "static").mkdir(exist_ok=True)
        importlib.import_module("accordion_site.wsgi")  # Sets Django up as a web process does.
        from benchmarks.boards import loading, timing

        loading.prepare()
        timing.time_boards(options.requests)
        timing.time_moves()
        timing.time_upkeep()
        timing.time_joining()


main()
