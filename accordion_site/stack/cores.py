"""Gives each web process cores of its own, where the system allows it.

Only one of a process's threads runs Python at a time, and they change places at every query. Left
to itself, Linux moves that work from core to core, and requests queue while a core stands idle.
"""

import os
import socket
import sys
from contextlib import suppress


def keep_to_own_cores(processes: int) -> None:
    """Threads that the caller starts later inherit its cores."""
    if sys.platform != "linux":
        return
    cores = sorted(os.sched_getaffinity(0))
    if processes <= len(cores) and (place := _claim_place(processes)) is not None:
        # A hardened service may forbid the call, and is then only slower.
        with suppress(PermissionError):
            os.sched_setaffinity(0, cores[place::processes])


def _claim_place(places: int) -> int | None:
    """Granian does not tell a process which of its workers it is.

    A socket's abstract name is a lock that needs no file. It is freed when the process dies, so
    its replacement takes the same place.
    """
    for place in range(places):
        with suppress(OSError), socket.socket(socket.AF_UNIX) as claim:
            claim.bind(f"\0accordion-web-{os.getppid()}-{place}")
            claim.detach()
            return place
    return None
