"""Runs functions in child processes, for the commands that need more than one process."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Mapping
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import NoReturn

logger = logging.getLogger(__name__)

RESTART_SECONDS = 0.5
STOP_SECONDS = 3


def keep_running(jobs: Mapping[str, Callable[[], object]]) -> NoReturn:
    """Fork a child for each job and replace any that dies, until this process is told to stop."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit())
    children: dict[str, BaseProcess] = {}
    try:
        while True:
            for name in jobs.keys() - children.keys():
                children[name] = _start(jobs[name])
            wait([child.sentinel for child in children.values()], timeout=1)
            time.sleep(RESTART_SECONDS)
            for name in [name for name, child in children.items() if not child.is_alive()]:
                logger.warning("%s stopped; starting it again", name)
                del children[name]
    finally:
        for child in children.values():
            child.terminate()
        deadline = time.monotonic() + STOP_SECONDS
        for child in children.values():
            child.join(max(deadline - time.monotonic(), 0))
            child.kill()


def _start(job: Callable[[], object]) -> BaseProcess:
    def run() -> None:
        threading.Thread(target=_stop_with_parent, daemon=True).start()
        job()

    child = multiprocessing.get_context("fork").Process(target=run)
    child.start()
    return child


def _stop_with_parent() -> None:
    """A parent that is killed cannot stop its children, and they would keep its port."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
