"""Frees a web process's threads from a Postgres that hangs.

A frozen server enforces no timeout of its own, and its kernel still answers TCP. A time limit on
each query would cut off those that are only slow. So once a request has run for a second, a new
connection is tried, and only if that too gets no answer are the others cut.
"""

import contextlib
import os
import socket
import threading
import time
import weakref
from collections.abc import Iterator
from typing import Any

import psycopg

SUSPICIOUS_SECONDS = 1.0
ROUND_SECONDS = 0.25
# The shortest that libpq allows.
PROBE_SECONDS = 2


class Watchdog:
    def __init__(self) -> None:
        self.is_watching = self.has_given_up = False
        self._requests: dict[int, float] = {}
        self._sockets: set[socket.socket] = set()

    def start(self, parameters: dict[str, Any]) -> None:
        self.is_watching = True
        probe = parameters | {"connect_timeout": PROBE_SECONDS}
        threading.Thread(target=self._watch, args=[probe], name="watchdog", daemon=True).start()

    def add(self, connection: psycopg.Connection[Any]) -> None:
        # A copy of the descriptor, whose number can never come to mean another file.
        line = socket.socket(fileno=os.dup(connection.fileno()))
        self._sockets.add(line)
        weakref.finalize(connection, self._remove, line)

    def _remove(self, line: socket.socket) -> None:
        self._sockets.discard(line)
        line.close()

    @contextlib.contextmanager
    def timing_request(self) -> Iterator[None]:
        self._requests[threading.get_ident()] = time.monotonic()
        try:
            yield
        finally:
            del self._requests[threading.get_ident()]

    def _watch(self, probe: dict[str, Any]) -> None:
        while True:
            time.sleep(ROUND_SECONDS)
            now = time.monotonic()
            longest = now - min(self._requests.copy().values(), default=now)
            if longest < SUSPICIOUS_SECONDS and not self.has_given_up:
                continue
            self.has_given_up = _hangs(probe)
            if self.has_given_up:
                for line in self._sockets.copy():
                    with contextlib.suppress(OSError):
                        line.shutdown(socket.SHUT_RDWR)
            else:
                # Each try costs Postgres a process, and it may be slow from too much work.
                time.sleep(SUSPICIOUS_SECONDS)


def _hangs(probe: dict[str, Any]) -> bool:
    """A refusal is an answer: requests then fail at once by themselves."""
    try:
        psycopg.connect(**probe).close()
    except psycopg.Error as error:
        return isinstance(error, psycopg.errors.ConnectionTimeout)
    return False


watchdog = Watchdog()
