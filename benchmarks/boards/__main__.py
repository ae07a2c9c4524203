"""Times the boards with 1,000,000 results, 100,000 of them on one day: python -m benchmarks.boards

It starts its own Postgres and Redis, and removes them afterwards unless --home names a folder in
which to keep the loaded database for another run on the same day.
"""

import argparse
import importlib
import os
import shutil
import tempfile
from pathlib import Path

from accordion_site.stack.home import Home
from accordion_site.stack.servers import Postgres, Redis


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path)
    parser.add_argument("--requests", type=int, default=100, help="for each line of the table")
    options = parser.parse_args()
    home = Home((options.home or Path(tempfile.mkdtemp(prefix="accordion-boards-"))).resolve())
    home.prepare()
    os.environ.update(
        ACCORDION_HOME=str(home.path),
        DATABASE_URL=home.database_url,
        REDIS_URL=home.redis_url,
        DJANGO_SETTINGS_MODULE="accordion_site.settings",
    )
    (home.path / "static").mkdir(exist_ok=True)
    importlib.import_module("accordion_site.wsgi")  # Sets Django up as a web process does.
    from benchmarks.boards import loading, timing

    redis = Redis(home)
    try:
        with Postgres(home).in_use():
            redis.start()
            loading.prepare()
            timing.time_boards(options.requests)
            timing.time_moves()
            timing.time_upkeep()
            timing.time_joining()
    finally:
        redis.daemon.stop()
        if not options.home:
            shutil.rmtree(home.path)


main()
