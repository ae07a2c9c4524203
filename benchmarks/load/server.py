"""A throwaway site, started as an operator would start it."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import django
import psutil

from accordion_site.stack.daemons import Daemon
from accordion_site.stack.home import Home

CHECKOUT = Path(__file__).resolve().parents[2]
UNSET = ("DATABASE_URL", "REDIS_URL", "PUBLIC_URL", "SECRET_KEY", "DEBUG", "PYTHONPATH")


@contextmanager
def running_site():
    """Yields its port, with Django set up on its database, once the workers have stocked it."""
    with _up(CHECKOUT, sys.executable) as (port, environment):
        for name in UNSET:
            os.environ.pop(name, None)
        os.environ.update(environment)
        django.setup()
        wait_until_settled()
        yield port


@contextmanager
def running_control(checkout):
    """Yields the port of another checkout's site, which runs in that checkout's own .venv."""
    python = checkout / ".venv/bin/python"
    with _up(checkout, python) as (port, environment):
        settle = "from benchmarks.load.server import wait_until_settled; wait_until_settled()"
        command = [python, "-c", f"import django; django.setup(); {settle}"]
        subprocess.run(command, cwd=checkout, env=environment, check=True)
        yield port


@contextmanager
def _up(checkout, python):
    home = tempfile.mkdtemp(prefix="accordion-load-", dir="/tmp")
    environment = {name: value for name, value in os.environ.items() if name not in UNSET} | {
        "ACCORDION_HOME": home,
        "DJANGO_SETTINGS_MODULE": "accordion_site.settings",
        # So that each crowd can come from an address whose rate limits are unspent.
        "TRUSTED_PROXIES": "1",
    }
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [python, checkout / "manage.py", "up", "--port", str(port)]
    log = Path(home, "site.log")
    with log.open("w") as errors:
        up = subprocess.Popen(
            command, cwd=checkout, env=environment, stdout=subprocess.PIPE, stderr=errors, text=True
        )
    try:
        if not any("is ready" in line for line in up.stdout):
            sys.exit(f"The site did not start.\n{log.read_text()}")
        yield port, environment
    finally:
        up.send_signal(signal.SIGTERM)
        up.communicate()
        shutil.rmtree(home)


def wait_until_settled():
    """Until the workers have no deals left to make."""
    from common.waking import wake
    from game.deals.dailies import DAYS_AHEAD
    from game.deals.models import Daily, Deal
    from game.deals.pool import POOL_SIZE
    from game.puzzles import stocking
    from game.puzzles.models import Puzzle
    from game.races import stock
    from game.races.models import Spare

    wake("game.deals.tasks.fill_pool")
    pool = Deal.objects.filter(use=Deal.Use.POOL, level__in=["classic", "relaxed"])
    stocks = [
        (Daily.objects, 2 * (DAYS_AHEAD + 1)),
        (pool, 6 * POOL_SIZE),
        (Puzzle.objects.filter(state=Puzzle.State.STOCKED), sum(stocking.STOCK.values())),
        (Spare.objects, sum(stock.STOCK.values())),
    ]
    for _ in range(1200):
        if all(rows.count() >= wanted for rows, wanted in stocks):
            return
        time.sleep(0.25)
    sys.exit("The workers did not fill the schedule and the pools.")


@contextmanager
def frozen(name):
    """One of this site's own programs keeps its sockets, and answers nothing.

    Yields its processes.
    """
    leader = Daemon(Home.from_environment(), name).leader()
    leader.suspend()
    processes = [leader, *leader.children(recursive=True)]
    try:
        _signal(processes, signal.SIGSTOP)
        yield processes
    finally:
        _signal(processes, signal.SIGCONT)


def _signal(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)
