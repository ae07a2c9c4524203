"""Times whole requests, from Django's first middleware to the last byte of the page."""

import random
import secrets
import time
from datetime import timedelta
from functools import partial
from statistics import median, quantiles

from django.contrib.auth import get_user_model
from django.core.cache import caches
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.groups import MAX_MEMBERS, create_group, delete_group, join
from accounts.models import Group
from benchmarks.boards.loading import EMPTY, FULL, PLAYERS, use_database
from game.deals.days import last_closed_day, today
from game.deals.models import Daily
from game.play.models import Entry, Game
from game.rules import Level
from leaderboard import upkeep
from leaderboard.boards.views import ROWS
from tests.helpers import at_once

ROUNDS = 4
COLD_REQUESTS = 10
SLICE_SECONDS = 5
chance = random.Random(0)


def signed_in(user):
    client = Client(headers={"host": "localhost"})
    client.force_login(user)
    client.get(reverse("groups"))  # The day's first visit writes the session.
    return client


def timed(send):
    """Milliseconds, and the number of queries."""
    queries = []

    def count(execute, *arguments):
        queries.append(None)
        return execute(*arguments)

    with connection.execute_wrapper(count):
        start = time.perf_counter()
        response = send()
        taken = 1000 * (time.perf_counter() - start)
    assert response.status_code == 200, response
    return taken, len(queries)


def time_boards(requests):
    users = get_user_model().objects
    anyone = [signed_in(users.get(pk=pk)) for pk in chance.sample(range(1, PLAYERS), 50)]
    members = [signed_in(users.get(pk=pk)) for pk in chance.sample(range(1, MAX_MEMBERS), 20)]
    classic = [today(), Level.CLASSIC]
    boards = {
        "day": reverse("daily-board", args=classic),
        "closed day": reverse("daily-board", args=[last_closed_day(), Level.CLASSIC]),
        "week": reverse("week-board", args=classic),
        "month": reverse("month-board", args=classic),
        "all time": reverse("all-time-board", args=[Level.CLASSIC]),
    }
    print(f"\n{Entry.results.count():,} results. Milliseconds; 'cold' empties Redis each time.")
    print("| page | median | p95 | slowest | cold median | most queries |")
    print("| --- | --- | --- | --- | --- | --- |")
    for name, url in boards.items():
        _line(f"{name}, first page", anyone, [url], requests)
        pages = [f"{url}?page={page}" for page in range(1, PLAYERS // ROWS)]
        _line(f"{name}, any page", anyone, pages, requests)
    group = Group.objects.earliest("pk")
    code = group.code
    in_group = [f"{url}?group={code}" for url in boards.values()]
    _line(f"any board, group of {MAX_MEMBERS}", members, in_group, requests)
    page = [reverse("group", args=[code])]
    _line(f"the page of a group of {MAX_MEMBERS}", members, page, requests)
    _line("that page, for its owner", [signed_in(group.owner)], page, requests)
    _line("a game's ending", anyone, [reverse("ending-rank", args=classic)], requests)


def _line(name, clients, urls, requests):
    def visit():
        return timed(lambda: chance.choice(clients).get(chance.choice(urls)))

    cold, times, next_turn = [], [], 0
    for _ in range(COLD_REQUESTS):
        caches["fast"].clear()
        cold.append(visit())
    caches["fast"].clear()
    for _ in range(requests):
        # The worker's turn, between requests: only it ever counts a board here.
        if time.monotonic() >= next_turn:
            upkeep.refresh_board_counts()
            next_turn = time.monotonic() + SLICE_SECONDS
        times.append(visit()[0])
    figures = [median(times), quantiles(times, n=20)[-1], max(times)]
    figures.append(median(taken for taken, _ in cold))
    most = max(queries for _, queries in cold)
    print(f"| {name} | {' | '.join(f'{ms:.0f}' for ms in figures)} | {most} |", flush=True)


def time_moves():
    """The two databases take turns, so that a change in the machine's load falls on both."""
    times = {EMPTY: [], FULL: []}
    for _ in range(ROUNDS):
        for database, moves in times.items():
            use_database(database)
            moves += _win_todays_classic()
    empty, full = median(times[EMPTY]), median(times[FULL])
    print(f"\nA move: {empty:.1f} ms empty, {full:.1f} ms full ({full / empty - 1:+.0%}), medians.")


def _win_todays_classic():
    user = get_user_model().objects.create_user(f"mover-{secrets.token_hex(4)}")
    client = signed_in(user)
    start = {"level": "classic", "daily": "today"}
    game = client.post("/api/v1/games/", start, "application/json").json()
    url = f"/api/v1/games/{game['id']}/moves/"
    line = Game.objects.get(pk=game["id"]).deal.solution
    bodies = [{"move": str(move), "version": version} for version, move in enumerate(line)]
    times = [timed(lambda b=body: client.post(url, b, "application/json"))[0] for body in bodies]
    user.delete()
    return times


def time_upkeep():
    upkeep.recount_changed_results()
    print(f"\nA turn of recount_changed_results: {_turn():.0f} ms when idle,", end=" ")
    daily = Daily.objects.get(date=today(), level=Level.CLASSIC)
    changed = Entry.results.filter(contest=daily, user__in=chance.sample(range(1, PLAYERS), 1000))
    changed.update(updated_at=timezone.now() - timedelta(seconds=1))
    print(f"{_turn():.0f} ms for 1,000 changed results.")
    print(
        f"Counting the current boards, on each turn: {_turn(upkeep.refresh_board_counts):.0f} ms."
    )


def time_joining():
    owner, *crowd = get_user_model().objects.filter(pk__in=chance.sample(range(1, PLAYERS), 31))
    group = create_group(owner, "A crowd")
    start = time.perf_counter()
    outcomes = at_once(*(partial(join, user, group.invitation) for user in crowd))
    taken = 1000 * (time.perf_counter() - start)
    print(f"{outcomes.count(group)} of 30 joined a group at once, in {taken:.0f} ms in all.")
    delete_group(owner, group.code)


def _turn(job=upkeep.recount_changed_results):
    start = time.perf_counter()
    job()
    return 1000 * (time.perf_counter() - start)
