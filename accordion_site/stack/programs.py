"""The command lines of the site's own processes, the same under `up` and in containers."""

import os
import sys
from pathlib import Path
from typing import NoReturn

# Each queue's processes. A second keeps a slow mail server, or a long search, from holding up all.
QUEUES = {"hints": 1, "prompt": 2, "batch": 2}
_ROOT = Path(__file__).resolve().parents[2]


def web(host: str, port: int) -> list[str]:
    return _python("accordion_site.stack.web_server", host, str(port))


def worker(queue: str) -> list[str]:
    return _celery(*worker_arguments(queue))


def worker_arguments(queue: str) -> list[str]:
    return [
        "worker",
        f"--queues={queue}",
        # The scheduler tells workers apart by this name.
        f"--hostname={queue}@%h",
        f"--concurrency={QUEUES[queue]}",
        "--without-gossip",
        "--without-mingle",
        "--without-heartbeat",
    ]


def beat() -> list[str]:
    return _celery("beat")


def environment() -> dict[str, str]:
    """A checkout is not installed, so its processes must be told where the code is."""
    if not (_ROOT / "manage.py").exists():
        return dict(os.environ)
    path = [str(_ROOT), *filter(None, [os.environ.get("PYTHONPATH")])]
    return {**os.environ, "PYTHONPATH": os.pathsep.join(path)}


def exec_program(command: list[str]) -> NoReturn:
    os.execve(command[0], command, environment())


def _celery(*arguments: str) -> list[str]:
    return _python("celery", "--app=accordion_site", "--quiet", *arguments)


def _python(module: str, *arguments: str) -> list[str]:
    # -P keeps the working directory off the import path.
    return [sys.executable, "-P", "-m", module, *arguments]
