"""Crowds of simulated players, run by Locust."""

import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import quantiles

from benchmarks.load.cores import cores_used
from benchmarks.load.guest import new_user, session_of
from benchmarks.load.server import CHECKOUT

LIMIT_MS = 100
# Each crowd says that it comes from another, and so starts with its rate limits unspent.
_ADDRESSES = (f"192.0.2.{number}" for number in range(1, 255))


def steady(port):
    yield _report("500 players for 30 s", *_run(port, "Player", 500, ramp=15, seconds=30))


def rush(port):
    yield _report("250 new guests in 10 s", *_run(port, "Newcomer", 250, ramp=10, seconds=10))


def most(port):
    held = 0
    for players in range(400, 3001, 100):
        outcome = _run(port, "Player", players, ramp=15, seconds=30)
        text, met = _report(f"{players} players for 30 s", *outcome)
        yield text, True
        if not met:
            break
        held = players
    yield f"Most players held, in steps of 100: {held or 'under 400'}", True


def _run(port, kind, players, *, ramp, seconds):
    sessions = [session_of(new_user()) for _ in range(players // 2)] if kind == "Player" else []
    with tempfile.TemporaryDirectory() as folder:
        locust = subprocess.Popen(
            [
                *(sys.executable, "-m", "locust", "--headless", "--only-summary"),
                *("--locustfile", Path(__file__).with_name("locustfile.py")),
                *("--host", f"http://127.0.0.1:{port}", "--csv", f"{folder}/run"),
                *("--users", str(players), "--spawn-rate", str(players / ramp)),
                *("--run-time", str(ramp + seconds), kind),
            ],
            env=os.environ
            | {"BENCHMARK_SESSIONS": " ".join(sessions), "BENCHMARK_ADDRESS": next(_ADDRESSES)},
            cwd=CHECKOUT,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        with locust:
            time.sleep(ramp if kind == "Player" else 0)
            cores = cores_used(locust.pid, seconds)
        figures = {row["Name"]: row for row in _rows(folder, "stats")}
        full = json.loads(Path(folder, "run_full.json").read_text())
        return figures, _rows(folder, "failures"), cores, full


def _rows(folder, name):
    with Path(folder, f"run_{name}.csv").open() as file:
        return list(csv.DictReader(file))


def _report(title, figures, failures, cores, full):
    total = figures["Aggregated"]
    kinds = [row for name, row in figures.items() if name not in {"Aggregated", "static"}]
    lines = [
        f"    {row['Name']}: {row['Request Count']} requests, "
        f"median {row['50%']} ms, p95 {row['95%']} ms"
        for row in kinds
    ]
    lines += [f"    {row['Occurrences']} times, {row['Name']}: {row['Error']}" for row in failures]
    lines.append(f"    once the last has set out: p95 {quantiles(full, n=20)[-1]:.0f} ms")
    used, whole = cores
    shares = ", ".join(f"{name} {share:.2f}" for name, share in used.items())
    lines.append(f"    cores: {sum(used.values()):.2f} ({shares}); the whole machine {whole:.2f}")
    # Static files are many and quick, so they could hide slow moves in the overall figure.
    judged = {"Aggregated", "page", "first move", "move"} & set(figures)
    slowest = max(float(figures[name]["95%"]) for name in judged)
    errors = int(total["Failure Count"])
    summary = (
        f"{title}: p95 {total['95%']} ms, {errors} errors in {total['Request Count']} requests"
    )
    return "\n".join([summary, *lines]), slowest < LIMIT_MS and not errors
