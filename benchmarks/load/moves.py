"""What a move costs: beside another checkout's, and in a very long game."""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import product
from statistics import median

from django.db import transaction
from django.utils import timezone

from benchmarks.load.guest import Guest, timed
from benchmarks.load.server import running_control
from game.deals.dailies import find_daily
from game.deals.days import today
from game.play.actions import record_commands
from game.play.games import get_game
from game.play.models import Game
from game.rules import REDO, UNDO, Level

CLIENTS, ROUNDS, MOVES = 16, 5, 35
SHARE_OF_CONTROL = 0.8
# This daily has the same address in every version.
_TABLE = "/relaxed/"
_ROUTES = {"the table": "/games/{}/act/", "the API": "/api/v1/games/{}/moves/"}


def _line():
    """All but the winning move, since an ending is not an ordinary reply."""
    return [str(move) for move in find_daily(today(), Level.CLASSIC).deal.solution[:-1]]


def _started(port, line, **where):
    guest = Guest(port, **where)
    guest.press(move=line[0])
    return guest


def throughput(port, control=None):
    """It speaks only HTTP, so that the control may be any version."""
    seconds = Counter()
    with ExitStack() as running, ThreadPoolExecutor(CLIENTS) as pool:
        ports = [port, running.enter_context(running_control(control))] if control else [port]
        lines = {each: _random_line(Guest(each, table=_TABLE).position.dealt) for each in ports}
        # In turns, because the machine's speed drifts. The first round warms each site up.
        for number, way, each in product(range(ROUNDS + 1), _ROUTES, ports):
            guests = [_started(each, lines[each], table=_TABLE) for _ in range(CLIENTS)]
            start = time.perf_counter()
            list(pool.map(partial(_play, _ROUTES[way], lines[each]), guests))
            seconds[way, each] += time.perf_counter() - start if number else 0
    for way in _ROUTES:
        rate, *others = (CLIENTS * ROUNDS * MOVES / seconds[way, each] for each in ports)
        beside = "".join(
            f", against the control's {each:.0f}: {rate / each:.0%}" for each in others
        )
        is_met = all(rate >= SHARE_OF_CONTROL * each for each in others)
        yield f"Moves a second by {way}: {rate:.0f}{beside}", is_met


def _play(route, line, guest):
    path = route.format(guest.game_id)
    for version, move in enumerate(line[1:], start=1):
        guest.send("POST", path, version=version, move=move)


def _random_line(dealt):
    """A first move and `MOVES` more, after which the game can still go on."""
    chance = random.Random(1)
    while True:
        row, line = dealt, []
        while moves := row.legal_moves():
            if len(line) > MOVES:
                return line
            line.append(str(move := chance.choice(moves)))
            row = row.play(move)


def long_game(port):
    line = _line()
    times = {"new": [], "long": []}
    guests = {name: _started(port, line) for name in times}
    game = Game.objects.get(pk=guests["long"].game_id)
    with transaction.atomic():
        game = get_game(game.player, game.id, lock=True)
        record_commands(game, [(command, timezone.now()) for command in [UNDO, REDO] * 5000])
    guests["long"].open("/classic/")
    for form in [*({"move": move} for move in line[1:]), *[{"step": "undo"}] * len(line)]:
        for name, guest in guests.items():
            times[name].append(timed(guest.press, **form))
    new, long = median(times["new"]), median(times["long"])
    text = f"Median action: {new:.1f} ms in a new game, {long:.1f} ms after 10,000 actions"
    yield text, long < 1.2 * new
