"""Long-running processes that any later command can find and stop.

A launcher that is killed leaves its children running, and a server that is killed may leave its
workers. So each daemon leads a process group, and the group's id and command line are written
down. Both must match before anything is signalled, because the system reuses ids.
"""

import json
import os
import signal
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

import psutil

from accordion_site.stack.home import Home


def wait_until(condition: Callable[[], object], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True


@dataclass
class Daemon:
    home: Home
    name: str
    stop_signal: signal.Signals = signal.SIGTERM
    # Short, because any request or task can be cut off and repeated.
    patience: float = 3
    _child: subprocess.Popen[bytes] | None = field(default=None, init=False)

    @property
    def _record(self) -> Path:
        return self.home.run / f"{self.name}.json"

    def start(self, command: list[str], output: IO[str] | None = None, **options: Any) -> None:
        self.stop()
        self._child = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            process_group=0,
            **options,
        )
        self._record.write_text(json.dumps({"pid": self._child.pid, "arguments": command[1:]}))

    def leader(self) -> psutil.Process | None:
        if self._child and self._child.poll() is None:
            return psutil.Process(self._child.pid)
        pid, arguments = self._recorded()
        return _matching(pid, pid, arguments) if pid else None

    def stop(self) -> None:
        stop_all([self])

    def ask_to_stop(self) -> None:
        if leader := self.leader():
            with suppress(psutil.NoSuchProcess):
                leader.send_signal(self.stop_signal)

    def kill_remains(self) -> None:
        group, arguments = self._recorded()

        def remains() -> bool:
            return any(_matching(pid, group, arguments) for pid in psutil.pids())

        if group and (self._child or remains()):
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(group, signal.SIGKILL)
            wait_until(lambda: not self.leader() and not remains(), seconds=30)
        self._record.unlink(missing_ok=True)
        self._child = None

    def _recorded(self) -> tuple[int, list[str]]:
        try:
            record = json.loads(self._record.read_text())
        except (FileNotFoundError, json.JSONDecodeError):  # A power cut can leave it empty.
            return 0, []
        return record["pid"], record["arguments"]


def stop_all(daemons: list[Daemon]) -> None:
    """Ask them all to stop, give them time, then kill whatever is left of each one's group."""
    for daemon in daemons:
        daemon.ask_to_stop()
    patience = max(daemon.patience for daemon in daemons)
    wait_until(lambda: not any(daemon.leader() for daemon in daemons), patience)
    for daemon in daemons:
        daemon.kill_remains()


def _matching(pid: int, group: int, arguments: list[str]) -> psutil.Process | None:
    with suppress(psutil.Error, OSError):
        if os.getpgid(pid) == group and (process := psutil.Process(pid)).cmdline()[1:] == arguments:
            return process
    return None
