"""What the lookups save: the CPU time of a whole move in this process, with them and without."""

import time
from contextlib import nullcontext
from statistics import median
from unittest.mock import patch

from django.test import Client

from benchmarks.load.guest import Guest, new_user
from game.common.lookups import Lookup


def _by_the_orm(lookup, *values):
    rows = lookup.model._default_manager.annotate(**lookup.annotations)
    if lookup.related:
        rows = rows.select_related(*lookup.related)
    if lookup.lock:
        rows = rows.select_for_update(of=["self"])
    return rows.filter(**dict(zip(lookup.by, values, strict=True))).first()


def lookups(port):
    guest = Guest(port, new_user())
    guest.press(move=guest.position.moves[0])
    client = Client(headers={"Host": "localhost", "HX-Request": "true"})
    client.cookies.load(guest.cookies)
    url, version = guest.position.url(), guest.position.version
    times = {True: [], False: []}
    for _ in range(100):
        for is_plain, spent in times.items():
            with patch.object(Lookup, "__call__", _by_the_orm) if is_plain else nullcontext():
                for step in ("undo", "redo"):
                    start = time.thread_time()
                    reply = client.post(url, {"version": version, "step": step})
                    spent.append(1000 * (time.thread_time() - start))
                    assert reply.status_code == 200
                    version += 1
    plain, ours = median(times[True]), median(times[False])
    yield f"CPU for a move: {ours:.1f} ms, or {plain:.1f} ms with no lookups", ours < 0.8 * plain
