"""What each shortcut saves: the CPU time of a whole move, with all of them and without that one."""

import time
from collections import Counter
from contextlib import ExitStack
from itertools import count
from unittest.mock import patch

import psutil
from django.core.cache import caches
from django.db import connection
from django.test import Client

from benchmarks.load.guest import Guest, new_user
from game.common.lookups import Lookup
from game.common.statements import Snapshot
from game.play.models import Action

ROUNDS, STEPS = 10, ("undo", "redo") * 10
OURS = "as it is"


def _by_the_orm(lookup, *values):
    rows = lookup.model._default_manager.annotate(**lookup.annotations)
    if lookup.related:
        rows = rows.select_related(*lookup.related)
    if lookup.lock:
        rows = rows.select_for_update(of=["self"])
    return rows.filter(**dict(zip(lookup.by, values, strict=True))).first()


def _save_by_the_orm(snapshot):
    snapshot.row.save(update_fields=[field.name for field in snapshot.changed_fields()])


WAYS = {
    OURS: [],
    "the ORM reads": [patch.object(Lookup, "__call__", _by_the_orm)],
    "the ORM writes": [
        patch.object(Snapshot, "save_changes", _save_by_the_orm),
        patch("game.play.actions.insert", Action.objects.bulk_create),
    ],
    "nothing is prepared": [
        patch(f"game.common.{module}.prepared_cursor", connection.cursor)
        for module in ("lookups", "statements")
    ],
}


def shortcuts(port):
    guest = Guest(port, new_user())
    guest.press(move=guest.position.moves[0])
    client = Client(headers={"Host": "localhost", "HX-Request": "true"})
    client.cookies.load(guest.cookies)
    url, versions = guest.position.url(), count(guest.position.version)

    def play():
        caches["fast"].clear()  # One player may not move this fast.
        for step in STEPS:
            reply = client.post(url, {"version": next(versions), "step": step})
            assert reply.status_code == 200

    play()  # The first request loads every view.
    postgres = psutil.Process(connection.connection.info.backend_pid)
    ours, theirs = Counter(), Counter()
    # In turns, because the machine's speed drifts.
    for way in [*WAYS] * ROUNDS:
        with ExitStack() as patches:
            for each in WAYS[way]:
                patches.enter_context(each)
            ours[way] -= time.thread_time()
            theirs[way] -= sum(postgres.cpu_times()[:2])
            play()
            ours[way] += time.thread_time()
            theirs[way] += sum(postgres.cpu_times()[:2])
    scale, both = 1000 / ROUNDS / len(STEPS), ours + theirs
    for way in WAYS:
        times = f"{scale * ours[way]:.1f} ms in Django, {scale * theirs[way]:.1f} ms in Postgres"
        yield f"CPU for a move, {way}: {times}", way == OURS or both[way] > 1.05 * both[OURS]
