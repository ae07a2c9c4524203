"""Times the moves of many Runs at once.

    ./run up --port 8300 &
    .venv/bin/python -m benchmarks.puzzles.crowd http://127.0.0.1:8300/

Each simulated guest makes the requests of the Run's script, and a winning line's move about every
second. It leaves their Runs behind, so point it at a site of your own.
"""

import argparse
import random
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from statistics import quantiles
from urllib.parse import urljoin

import requests

from game.rules import parse_row
from game.solver.exact import odds_of

STARTING_SECONDS = 5


def play(site, seconds, times):
    session = requests.Session()
    session.trust_env = False

    def ask(kind, path, fields=None):
        headers = {"HX-Request": "true", "X-CSRFToken": session.cookies["csrftoken"]}
        method, began = "GET" if fields is None else "POST", time.monotonic()
        reply = session.request(method, urljoin(site, path), data=fields, headers=headers)
        times[kind].append(1000 * (time.monotonic() - began))
        reply.raise_for_status()
        return reply.json()

    time.sleep(random.uniform(0, STARTING_SECONDS))
    session.get(start := urljoin(site, "runs/"))
    run = session.post(start, {"csrfmiddlewaretoken": session.cookies["csrftoken"]}).url
    stop_at = time.monotonic() + seconds
    while time.monotonic() < stop_at:
        state = ask("the next row", run)["current"]
        line = odds_of(parse_row(state["cards"])).line
        for version, move in enumerate(line):
            time.sleep(random.uniform(0.5, 1.5))
            kind = "a winning move" if version == len(line) - 1 else "any other move"
            ask(kind, state["url"], {"version": version, "move": str(move)})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url")
    parser.add_argument("--runs", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=40)
    options = parser.parse_args()
    odds_of(parse_row("AC 2C"))
    times = defaultdict(list)
    with ThreadPoolExecutor(options.runs) as pool:
        players = [
            pool.submit(play, options.url, options.seconds, times) for _ in range(options.runs)
        ]
    for player in players:
        player.result()
    times["every move"] = times["a winning move"] + times["any other move"]
    for kind, taken in times.items():
        cuts = quantiles(taken, n=100)
        print(
            f"{kind}: {len(taken)}, median {cuts[49]:.0f} ms, 95th percentile {cuts[94]:.0f} ms,"
            f" worst {max(taken):.0f} ms"
        )


if __name__ == "__main__":
    main()
