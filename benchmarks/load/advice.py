"""Hints and reviews, from the request to the answer, while the pool is being filled."""

import random
import threading
from contextlib import contextmanager
from statistics import median, quantiles

from django.db import connection

from benchmarks.load.guest import Guest, timed
from common.waking import wake
from game.coach.models import StoredVerdict
from game.deals.models import Deal

GAMES = 20


def advice(port):
    chance = random.Random(1)
    hints, reviews = [], []
    with _draining_the_pool():
        for number in range(GAMES):
            guest = Guest(port)
            guest.practise(("classic", "relaxed")[number % 2])
            while guest.position.status == "playing":
                guest.press(move=chance.choice(guest.position.moves))
                if guest.position.status != "won" and chance.random() < 0.3:
                    # Every hint is then a fresh search.
                    StoredVerdict.objects.all().delete()
                    hints.append(timed(guest.hint))
            reviews.append(timed(guest.send, "POST", guest.position.url("review")))
    p95 = quantiles(hints, n=20)[-1]
    yield f"{len(hints)} hints: median {median(hints):.0f} ms, p95 {p95:.0f} ms", p95 < 200
    text = f"{GAMES} reviews: median {median(reviews):.0f} ms, slowest {max(reviews):.0f} ms"
    yield text, max(reviews) < 2000


@contextmanager
def _draining_the_pool():
    """Keeps the batch workers busy, by taking away the deals that the games here do not need."""
    done = threading.Event()

    def drain():
        while not done.wait(0.1):
            Deal.objects.filter(use=Deal.Use.POOL).exclude(difficulty="medium").delete()
            wake("game.deals.tasks.fill_pool")
        connection.close()

    thread = threading.Thread(target=drain)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
