"""A throwaway site, started as an operator would start it."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import django

CHECKOUT = Path(__file__).resolve().parents[2]


@contextmanager
def running_site():
    """Yields its port, with Django set up on its database, once the workers have stocked it."""
    home = tempfile.mkdtemp(prefix="accordion-load-", dir="/tmp")
    for name in ("DATABASE_URL", "REDIS_URL", "PUBLIC_URL", "SECRET_KEY", "DEBUG"):
        os.environ.pop(name, None)
    os.environ.update(ACCORDION_HOME=home, DJANGO_SETTINGS_MODULE="benchmarks.load.settings")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, CHECKOUT / "manage.py", "up", "--port", str(port)]
    up = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    try:
        if not any("is ready" in line for line in up.stdout):
            sys.exit("The site did not start.")
        django.setup()
        _wait_until_stocked()
        yield port
    finally:
        up.send_signal(signal.SIGTERM)
        up.communicate()
        shutil.rmtree(home)


def _wait_until_stocked():
    from game.deals.dailies import DAYS_AHEAD
    from game.deals.models import Daily

    for _ in range(600):
        if Daily.objects.count() >= 2 * (DAYS_AHEAD + 1):
            return
        time.sleep(1)
    sys.exit("The workers did not fill the schedule.")
