"""What a move costs: beside the bare view, and in a very long game."""

import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from django.db import transaction
from django.utils import timezone

from benchmarks.load.guest import Guest, timed
from game.deals.dailies import find_daily
from game.deals.days import today
from game.play.actions import record_commands
from game.play.games import get_game
from game.play.models import Game
from game.rules import REDO, UNDO, Level

CLIENTS, ROUNDS = 16, 3


def _line():
    """All but the winning move, since an ending is not an ordinary reply."""
    return [str(move) for move in find_daily(today(), Level.CLASSIC).deal.solution[:-1]]


def _started(port, line):
    guest = Guest(port)
    guest.press(move=line[0])
    return guest


def throughput(port):
    line = _line()

    def real(guest):
        for version, move in enumerate(line[1:], start=1):
            guest.send("POST", guest.position.url("act"), version=version, move=move)

    def bare(guest):
        for cursor in range(2, len(line) + 1):
            guest.send("POST", guest.position.url("bare"), cursor=cursor)

    seconds = {real: 0, bare: 0}
    with ThreadPoolExecutor(CLIENTS) as pool:
        for _ in range(ROUNDS):
            guests = [_started(port, line) for _ in range(CLIENTS)]
            for play in seconds:
                start = time.perf_counter()
                list(pool.map(play, guests))
                seconds[play] += time.perf_counter() - start
    moves = CLIENTS * ROUNDS * (len(line) - 1)
    share = seconds[bare] / seconds[real]
    rates = f"{moves / seconds[real]:.0f}, against {moves / seconds[bare]:.0f} for the bare view"
    yield f"Moves a second: {rates}: {share:.0%}", share >= 0.6


def long_game(port):
    line = _line()
    times = {"new": [], "long": []}
    guests = {name: _started(port, line) for name in times}
    game = Game.objects.get(pk=guests["long"].game_id)
    with transaction.atomic():
        game = get_game(game.player, game.id, lock=True)
        record_commands(game, [(command, timezone.now()) for command in [UNDO, REDO] * 5000])
    guests["long"].open("/")
    for form in [*({"move": move} for move in line[1:]), *[{"step": "undo"}] * len(line)]:
        for name, guest in guests.items():
            times[name].append(timed(guest.press, **form))
    new, long = median(times["new"]), median(times["long"])
    text = f"Median action: {new:.1f} ms in a new game, {long:.1f} ms after 10,000 actions"
    yield text, long < 1.2 * new
