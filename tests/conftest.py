import gc
import os
import shutil
import signal
from functools import cache
from unittest.mock import patch

import hypothesis
import pytest
from django.conf import settings
from django.core.cache import caches
from django.core.management.commands import flush
from django.db import connection

from accordion_site.owner.roles import create_roles
from accordion_site.stack.servers import Postgres, Redis
from common import limits
from game.coach import reasons
from tests import chromium
from tests.helpers import NOON

hypothesis.settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=40, database=None
)
hypothesis.settings.load_profile("seeded")

# Playwright runs an event loop in the tests' thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"


def pytest_addoption(parser):
    parser.addoption(
        "--slow",
        action="store_true",
        help="also run the tests of deployments, whole sites and other browsers",
    )


def pytest_xdist_auto_num_workers(config):
    """A process for each core, up to 8. Named files would gain less than a second start costs."""
    return 0 if config.args_source == config.ArgsSource.ARGS else min(os.cpu_count() or 1, 8)


@pytest.hookimpl(tryfirst=True)  # Before `-m slow` is applied.
def pytest_collection_modifyitems(config, items):
    for item in items:
        if {"used_site", "installed"} & set(item.fixturenames):
            item.add_marker("slow")
        if item.get_closest_marker("slow") and not config.getoption("--slow"):
            item.add_marker(pytest.mark.skip(reason="slow: add --slow to run it"))


def pytest_collection_finish():
    # The collector would otherwise go through every module and test, again and again.
    gc.freeze()


def pytest_configure():
    gc.set_threshold(200_000)
    # A run that is told to stop still stops its servers.
    signal.signal(signal.SIGTERM, signal.default_int_handler)


@pytest.fixture(scope="session")
def servers():
    """Throwaway Postgres and Redis. Every test that uses the database gets both."""
    home = settings.SERVERS_HOME
    home.prepare()
    redis = Redis(home)
    try:
        with Postgres(home, durable=False).in_use():
            redis.start()
            yield home
    finally:
        redis.daemon.stop()
        shutil.rmtree(home.path)


@pytest.fixture(scope="session")
def django_db_modify_db_settings(servers):
    """pytest-django asks for this before it makes the test database."""


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup):
    """After a test that commits, delete its few rows: truncating every table takes far longer.

    Content types and permissions stay, so of all that `migrate` makes, only the roles are renewed.
    """

    def sql_flush(self, style, tables, **options):
        emptied = set(tables) - {"django_content_type", "auth_permission"}
        deletions = "; ".join(f'DELETE FROM "{table}"' for table in emptied)
        # As a replica, Postgres runs no trigger and checks no foreign key.
        return ["SET LOCAL session_replication_role = replica", deletions]

    with (
        patch.object(type(connection.ops), "sql_flush", sql_flush),
        patch.object(flush, "emit_post_migrate_signal", lambda *_: create_roles()),
    ):
        yield


@pytest.fixture(scope="session", autouse=True)
def explain_each_row_once():
    """Many tests review the same seeded game, and this search depends only on its arguments."""
    with patch.object(reasons, "_out_of_reach", cache(reasons._out_of_reach)):
        yield


@pytest.fixture(autouse=True)
def empty_caches():
    """Drops the cache, the counts behind the limits and any queued messages."""
    limits.memory.clear()
    caches["fast"].clear()


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return {**browser_type_launch_args, "executable_path": chromium.find_or_install()}


@pytest.fixture
def clock(time_machine):
    """Stopped at noon on a Monday, until the test moves it."""
    time_machine.move_to(NOON, tick=False)
    return time_machine
