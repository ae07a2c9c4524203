"""Times the upgrade of a version 0.1.0 database with 1,000,000 results:

    python -m benchmarks.upgrade

It starts its own servers, with the settings that `up` gives them, and removes them afterwards.
"""

import argparse
import sys
import time
from pathlib import Path

import django
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from benchmarks.homes import running_home

PLAYERS = 50_000
TARGET_SECONDS = 300
RELEASED = [
    ("accounts", "0001_initial"),
    ("curation", "0001_initial"),
    ("deals", "0002_guards"),
    ("leaderboard", "0001_initial"),
    ("play", "0001_initial"),
    ("stack", "0001_initial"),
]
LIBRARIES = {"account", "admin", "auth", "contenttypes", "knox", "sessions"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=PLAYERS, help="each has 20 results")
    players = parser.parse_args().players
    with running_home():
        django.setup()
        load_released(players)
        seconds = time_upgrade()
    print(f"Migrated in {seconds:.0f} s. The target is {TARGET_SECONDS} s.")
    sys.exit(seconds > TARGET_SECONDS)


def load_released(players: int) -> None:
    start = time.perf_counter()
    executor = MigrationExecutor(connection)
    libraries = [node for node in executor.loader.graph.leaf_nodes() if node[0] in LIBRARIES]
    executor.migrate([*libraries, *RELEASED])
    with connection.cursor() as cursor:
        cursor.execute("SELECT set_config('benchmark.players', %s, false)", [str(players)])
        cursor.execute(Path(__file__).with_name("released.sql").read_text())
        cursor.execute("VACUUM ANALYZE")
        # Otherwise the upgrade would pay for writing out what was loaded.
        cursor.execute("CHECKPOINT")
    connection.close()
    print(f"Loaded in {time.perf_counter() - start:.0f} s")
    print_sizes()


def time_upgrade() -> float:
    start = time.perf_counter()
    call_command("migrate", interactive=False)
    seconds = time.perf_counter() - start
    print_sizes()
    return seconds


def print_sizes() -> None:
    """Rows in each large table, so that a quick upgrade cannot be one that lost them."""
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT count(*) FROM {connection.ops.quote_name(table)}")
            if (rows := cursor.fetchone()[0]) >= 500:
                print(f"{rows:>12,} {table}")
        cursor.execute("SELECT pg_size_pretty(pg_database_size(current_database()))")
        print(f"{cursor.fetchone()[0]:>12} in all", flush=True)


main()
