"""What each shortcut saves: whole requests' CPU time, with all of them and without that one."""

import time
from collections import Counter
from contextlib import ExitStack
from itertools import count, cycle
from unittest.mock import patch

import psutil
from django.conf import settings
from django.db import close_old_connections, connection
from django.test import Client, override_settings

from benchmarks.load.guest import Guest, new_user
from common.lookups import Query
from common.templatetags import fragments

ROUNDS, REQUESTS, RIVALS = 10, 20, 30
OURS = "as it is"
LEAST_GAIN = 0.15


def _read_by_the_orm(query, *values):
    """`Lookup` converts the columns itself, so they are fetched raw."""
    with connection.cursor() as cursor:
        cursor.execute(*query.build(*values).query.sql_with_params())
        return cursor.fetchall()


WAYS = {
    OURS: [],
    "the ORM reads": [patch.object(Query, "__call__", _read_by_the_orm)],
    "no fragment is kept": [patch.object(fragments, "_render_once", fragments._render)],
}


def shortcuts(port):
    guest = _among_rivals(port)
    versions = count(guest.position.version)
    postgres = psutil.Process(connection.connection.info.backend_pid)
    ours, theirs = Counter(), Counter()
    # One player may not move this fast.
    unlimited = settings.RATE_LIMITS | {"move": {"player": "100000/minute"}}
    # In turns, because the machine's speed drifts.
    for way in [*WAYS] * ROUNDS:
        with ExitStack() as patches:
            patches.enter_context(override_settings(RATE_LIMITS=unlimited))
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
        has_gain = any(both[OURS, name] < (1 - LEAST_GAIN) * both[way, name] for name in requests)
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
        "API move": lambda: client.post(
            f"/api/v1/games/{guest.game_id}/{next(steps)}/",
            {"version": next(versions)},
            "application/json",
        ),
        "page": lambda: client.get("/"),
        "board": lambda: client.get("/leaderboard/today/classic/", headers=htmx),
        "ending": lambda: client.get("/leaderboard/ending/today/classic/", headers=htmx),
    }
