"""Sends each call through all the middleware, in this process, and undoes whatever it changed."""

import copy
import re
import sys
import time
from collections import Counter
from contextlib import contextmanager
from statistics import median
from typing import NamedTuple

from django.contrib import messages
from django.db import connection, transaction
from django.urls import reverse

from benchmarks.pages.calls import CALLS, LEFT_OUT, routes
from benchmarks.pages.scene import Scene


class Timing(NamedTuple):
    ms: float
    statements: list[tuple[str, float]]


class UnexpectedReply(Exception):
    """A refusal is quick, so its time would flatter the call."""


def compare(people, clock, runs, only, sql):
    calls = [call for call in CALLS if re.search(only, call.label)]
    new, veteran = (time_calls(calls, person, clock, runs) for person in people)
    print("| call | new: ms | queries | veteran: ms | queries |\n| --- | --- | --- | --- | --- |")
    for label in sorted(new.keys() & veteran.keys(), key=lambda label: -veteran[label].ms):
        figures = (
            f"{each[label].ms:.1f} | {len(each[label].statements)}" for each in (new, veteran)
        )
        print(f"| {label} | {' | '.join(figures)} |")
        if sql:
            print_dearest(veteran[label].statements)
    print(f"\n{len(calls)} calls, each the median of {runs}. Left out:")
    for reason, names in LEFT_OUT.items():
        print(f"- {', '.join(names.split())}: {reason}")
    if len(new) + len(veteran) < 2 * len(calls):
        sys.exit("Some calls did not get the reply that they should.")


def time_calls(calls, person, clock, runs):
    timings = {}
    with undone():
        scene = Scene(person, clock)
        connection.check_constraints()
        needed, usual = dict(routes()), scene.arguments()
        for call in calls:
            values = usual | call.arguments(scene)
            url = reverse(call.route, kwargs={name: values[name] for name in needed[call.route]})
            try:
                _warming, *timed = (time_call(call, url, scene) for _ in range(runs + 1))
            except UnexpectedReply as error:
                print(f"{call.label}, for {scene.name}: {error}", file=sys.stderr)
            else:
                timings[call.label] = Timing(median(t.ms for t in timed), timed[-1].statements)
    return timings


def time_call(call, url, scene):
    client = scene.visitors[call.by]
    cookies, options = copy.deepcopy(client.cookies), {"headers": call.headers}
    if call.body:
        options["data"] = call.body(scene)
        if call.is_api:
            options["content_type"] = "application/json"
    with undone():
        start = time.perf_counter()
        with recording_statements() as statements:
            reply = (client.post if call.body else client.get)(url, **options)
            reply.getvalue()
        if call.body:
            # A commit would check the foreign keys, which is much of what a deletion costs.
            connection.check_constraints()
        ms = 1000 * (time.perf_counter() - start)
    client.cookies = cookies
    errors = [
        str(m) for m in messages.get_messages(reply.wsgi_request) if m.level == messages.ERROR
    ]
    if errors or not call.accepts(reply.status_code) or "/login/" in reply.get("Location", ""):
        raise UnexpectedReply(reply.status_code, reply.get("Location"), errors)
    return Timing(ms, statements)


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@contextmanager
def recording_statements():
    """Without savepoints, which stand in here for the beginnings and ends of transactions."""
    statements = []

    def record(execute, sql, *rest):
        start = time.perf_counter()
        try:
            return execute(sql, *rest)
        finally:
            if "SAVEPOINT" not in sql:
                statements.append((sql, 1000 * (time.perf_counter() - start)))

    with connection.execute_wrapper(record):
        yield statements


def print_dearest(statements):
    ms, counts = Counter(), Counter()
    for sql, took in statements:
        shape = re.sub(r"SELECT .*? FROM", "SELECT … FROM", re.sub(r"(%s, )+", "", sql), count=1)
        ms[shape] += took
        counts[shape] += 1
    print(f"    {ms.total():.0f} ms in statements")
    for shape, took in ms.most_common(5):
        print(f"    {took:.0f} ms, {counts[shape]} times: {shape[:200]}")
