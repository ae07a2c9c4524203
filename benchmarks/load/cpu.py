"""What each shortcut saves: whole requests' CPU time, with all of them and without that one."""

import time
from collections import Counter
from contextlib import ExitStack
from itertools import count, cycle
from unittest.mock import patch

import psutil
from accordion_site.stack.postgres import base as backend
from django.conf import settings
from django.core.cache import caches
from django.db import close_old_connections, connection
from django.test import Client, override_settings

from benchmarks.load.guest import Guest, new_user
from common.lookups import Query
from game.play.models import Action
from game.play.templatetags import fragments

ROUNDS, REQUESTS, RIVALS = 10, 20, 30
OURS = "as it is"
STOCK_MIDDLEWARE = {
    "accordion_site.stack.middleware.CompressLongReplies": "django.middleware.gzip.GZipMiddleware",
    "accordion_site.stack.middleware.state_content_policy": "csp.middleware.CSPMiddleware",
}


def _read_by_the_orm(query, *values):
    """`Lookup` converts the columns itself, so they are fetched raw."""
    with connection.cursor() as cursor:
        cursor.execute(*query.build(*values).query.sql_with_params())
        return cursor.fetchall()


def _store_by_the_orm(snapshots, log):
    for snapshot in snapshots:
        snapshot.row.save(update_fields=[field.name for field in snapshot.changed_fields()])
    Action.objects.bulk_create(log)


WAYS = {
    OURS: [],
    "the ORM reads": [patch.object(Query, "__call__", _read_by_the_orm)],
    "the ORM writes": [patch("game.play.actions.store", _store_by_the_orm)],
    "nothing is prepared": [
        patch(f"{module}.prepared_cursor", connection.cursor)
        for module in (
            "common.lookups",
            "common.statements",
            "leaderboard.boards.ranking",
        )
    ],
    "no fragment is kept": [patch.object(fragments, "_render_once", fragments._render)],
    "stock middleware and connection check": [
        override_settings(MIDDLEWARE=[STOCK_MIDDLEWARE.get(m, m) for m in settings.MIDDLEWARE]),
        patch.object(backend, "TRUSTED_SECONDS", 0),
    ],
}


def shortcuts(port):
    guest = _among_rivals(port)
    versions = count(guest.position.version)
    postgres = psutil.Process(connection.connection.info.backend_pid)
    ours, theirs = Counter(), Counter()
    # In turns, because the machine's speed drifts.
    for way in [*WAYS] * ROUNDS:
        caches["fast"].clear()  # One player may not move this fast.
        with ExitStack() as patches:
            for each in WAYS[way]:
                patches.enter_context(each)
            requests = _requests(guest, versions)
            for name, send in requests.items():
                ours[way, name] -= time.thread_time()
                theirs[way, name] -= sum(postgres.cpu_times()[:2])
                for _ in range(REQUESTS):
                    close_old_connections()  # As a web process does, and the test client does not.
                    assert send().status_code == 200
                ours[way, name] += time.thread_time()
                theirs[way, name] += sum(postgres.cpu_times()[:2])
    scale, both = 1000 / ROUNDS / REQUESTS, ours + theirs
    for way in WAYS:
        times = ", ".join(
            f"{name} {scale * ours[way, name]:.1f} + {scale * theirs[way, name]:.1f}"
            for name in requests
        )
        has_gain = any(both[way, name] > 1.05 * both[OURS, name] for name in requests)
        yield f"CPU in Django + Postgres, ms, {way}: {times}", way == OURS or has_gain


def _among_rivals(port):
    """An account, on a board whose first page is full."""
    for _ in range(RIVALS + 1):
        guest = Guest(port, new_user())
        guest.press(move=guest.position.moves[0])
    return guest


def _requests(guest, versions):
    client = Client(headers={"Host": "localhost", "Accept-Encoding": "gzip"})
    client.cookies.load(guest.cookies)
    client.get("/")  # The first request loads the middleware.
    htmx, steps = {"HX-Request": "true"}, cycle(["undo", "redo"])
    return {
        "move": lambda: client.post(
            guest.position.url(), {"version": next(versions), "step": next(steps)}, headers=htmx
        ),
        "page": lambda: client.get("/"),
        "board": lambda: client.get("/leaderboard/today/classic/", headers=htmx),
    }
