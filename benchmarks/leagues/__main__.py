"""Times a league of 200 simulated members who play every daily: python -m benchmarks.leagues

It starts its own Postgres and Redis, and removes them afterwards.
"""

import importlib

from benchmarks.homes import running_home


def main():
    with running_home() as home:
        (home.path / "static").mkdir(exist_ok=True)
        importlib.import_module("accordion_site.wsgi")  # Sets Django up as a web process does.
        from benchmarks.leagues import timing

        timing.time_league(timing.load_league())


main()
