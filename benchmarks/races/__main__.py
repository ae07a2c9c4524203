"""Simulated racers play a Classic round, with a big screen watching. See docs/races.md."""

import argparse
import asyncio
import json
import math
import os
import secrets
import socket
import subprocess
import sys
from bisect import bisect_left
from contextlib import contextmanager, suppress

import django
from django.core.management import call_command

from benchmarks.homes import running_home
from benchmarks.races.racer import Browser, Record, text_of
from game.rules import Level
from tests.stack.sites import CHECKOUT, eventually, free_port

# Pulses go on after the last move, so that each move has time to be seen.
LAST_LOOK = 4


async def run_race(port, racers, seconds, pause):
    record, plays, stop_at = Record(), [], math.inf
    screen = Browser(port, record)
    await screen.open("/races/")
    await screen.open("/races/", {"level": "classic", "rounds": 1, "seconds": 900, "name": "Host"})
    page = screen.path
    await screen.open(f"{page}do/", {"do": "watch", "screen": ""})
    browsers = [Browser(port, record) for _ in range(racers)]
    for number, browser in enumerate(browsers):
        await browser.open(page)
        await browser.open(page, {"name": f"Simulated {number}"})

    def follow(browser):
        def sit_down():
            plays.append(asyncio.create_task(browser.play(pause, lambda: stop_at)))

        return browser.follow(lambda: stop_at + LAST_LOOK, None if browser is screen else sit_down)

    following = asyncio.gather(*map(follow, [screen, *browsers]))
    await asyncio.sleep(1)
    await screen.open(f"{page}do/", {"do": "start:1", "screen": ""})
    stop_at = screen.given("race-state")["pulse"]["race"]["opensAt"] + seconds
    await following
    await asyncio.gather(*plays)
    return record


def delays(record):
    """For each move and each other screen, the seconds until a pulse showed it, if ever."""
    for screen, pulses in record.pulses.items():
        times = [at for at, _ in pulses]
        races = (json.loads(text_of(content))["race"] for _, content in pulses)
        shown = [{each["id"]: each["piles"] for each in race["racers"]} for race in races]
        for racer, moves in record.moves.items():
            for made_at, piles in moves if racer != getattr(screen, "racer", None) else ():
                later = range(bisect_left(times, made_at), len(times))
                seen = (times[number] for number in later if shown[number][racer] <= piles)
                yield next(seen, math.inf) - made_at


def percentile(values, share):
    return sorted(values)[math.ceil(share * len(values)) - 1]


@contextmanager
def running_web():
    """Yields the port of the web server that `up` runs. Workers play no part in a round."""
    os.environ.update(LOG_LEVEL="WARNING", SECRET_KEY=secrets.token_urlsafe(50))
    with running_home():
        django.setup()
        call_command("migrate", verbosity=0)
        from tests.races.builders import stock_deals

        stock_deals(1, Level.CLASSIC)
        port = free_port()
        web = subprocess.Popen([sys.executable, CHECKOUT / "manage.py", "web", "--port", str(port)])
        try:
            eventually(lambda: web.poll() is not None or answers(port))
            if web.returncode is not None:
                sys.exit("The web server did not start.")
            yield port
        finally:
            web.terminate()
            web.wait()


def answers(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--racers", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=30, help="how long they play")
    parser.add_argument("--pause", type=float, default=2, help="seconds between a racer's moves")
    options = parser.parse_args()
    with running_web() as port:
        record = asyncio.run(run_race(port, options.racers, options.seconds, options.pause))
    print(f"{len(record.dealt_at)} racers made {len(record.move_seconds)} moves.")
    for name, values, target in (
        ("a move shows on another screen", list(delays(record)), 1500),
        ("a move is answered", record.move_seconds, 100),
    ):
        median, high = (1000 * percentile(values, share) for share in (0.5, 0.95))
        print(f"{name}: median {median:.0f} ms, p95 {high:.0f} ms (target {target} ms)")
    spread = 1000 * (max(record.dealt_at) - min(record.dealt_at))
    print(f"from the first racer's cards to the last's: {spread:.0f} ms (target 1000 ms)")
    if record.failures:
        sys.exit(f"{len(record.failures)} requests failed, the first with {record.failures[0]}")


if __name__ == "__main__":
    main()
