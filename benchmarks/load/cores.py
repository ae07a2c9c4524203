"""Where the processor's time goes. Unlike a reply's time, it says something on a busy machine."""

import time
from contextlib import suppress

import psutil

from accordion_site.stack.daemons import Daemon
from accordion_site.stack.home import Home

PROGRAMS = ("web", "postgres", "redis", "hints", "prompt", "batch", "beat")


def cores_used(generator, seconds):
    """Watches for that long, and gives the cores that each program kept busy."""
    leaders = {name: Daemon(Home.from_environment(), name).leader() for name in PROGRAMS}
    leaders["Locust"] = psutil.Process(generator)
    before, whole = {name: _spent(leader) for name, leader in leaders.items()}, _spent_by_all()
    time.sleep(seconds)
    used = {name: (_spent(leader) - before[name]) / seconds for name, leader in leaders.items()}
    return used, (_spent_by_all() - whole) / seconds


def _spent(leader):
    seconds = 0
    for process in [leader, *leader.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            times = process.cpu_times()
            seconds += times.user + times.system + times.children_user + times.children_system
    return seconds


def _spent_by_all():
    times = psutil.cpu_times()
    return times.user + times.nice + times.system + times.irq + times.softirq + times.steal
