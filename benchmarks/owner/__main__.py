"""Times the admin's first page with 1,000,000 results, and the meter: python -m benchmarks.owner

It loads the simulated results of `benchmarks.boards`, and takes the same --home.
"""

import argparse
import importlib
import os
import statistics
import time
from pathlib import Path

from benchmarks.homes import running_home

REQUESTS = 30
OBSERVATIONS = 100_000


def milliseconds(call):
    start = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - start)


def time_first_page():
    from django.contrib.auth import get_user_model
    from django.test import Client

    from accordion_site.owner.audience.counting import take_census
    from benchmarks.boards import loading
    from game.play.models import Entry

    loading.prepare()
    loading.sql(
        "UPDATE play_game SET started_at = contest.opens_at FROM deals_contest contest"
        " WHERE contest.deal_id = play_game.deal_id AND started_at IS NULL"
    )
    loading.sql("ANALYZE play_game")  # The loader turns autovacuum off.
    print(f"The worker's count of {Entry.results.count():,} results:", end=" ")
    print(f"{milliseconds(take_census) / 1000:.1f} s")
    client = Client(SERVER_NAME="localhost")
    flags = {"is_staff": True, "is_superuser": True}
    client.force_login(get_user_model().objects.get_or_create(username="owner", defaults=flags)[0])

    def load():
        assert "New players who return" in client.get("/admin/").text

    times = [milliseconds(load) for _ in range(REQUESTS)]
    print(f"The admin's first page: median {statistics.median(times):.0f} ms,", end=" ")
    print(f"slowest of {REQUESTS} {max(times):.0f} ms")


def time_meter():
    from accordion_site.stack.measuring import Meter

    meter = Meter()
    spent = milliseconds(lambda: [meter("/act/", 200, 0.02) for _ in range(OBSERVATIONS)])
    print(f"Measuring one request: {1000 * spent / OBSERVATIONS:.1f} µs")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path)
    with running_home(parser.parse_args().home) as home:
        (home.path / "static").mkdir(exist_ok=True)
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(home.run)
        importlib.import_module("accordion_site.wsgi")  # Sets Django up as a web process does.
        time_first_page()
        time_meter()


main()
