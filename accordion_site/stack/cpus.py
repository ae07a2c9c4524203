"""How many cores this process may use. In a container `os.cpu_count` gives the host's."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def usable_cores(root: Path = Path("/")) -> int:
    """The least of the cores that it may run on, and its control groups' quotas rounded up."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    quotas = (_quota(group) for group in _control_groups(root))
    return min([cores or 1, *(math.ceil(quota) for quota in quotas if quota > 0)])


def _control_groups(root: Path) -> Iterator[Path]:
    """This process's groups and all above them, in either version of the hierarchy."""
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _id, controllers, path = line.split(":", 2)
            if not controllers or "cpu" in controllers.split(","):
                group = Path(path.lstrip("/"))
                for each in (group, *group.parents):
                    yield root / "sys/fs/cgroup" / controllers / each


def _quota(group: Path) -> float:
    """In cores. It is not positive where there is none."""
    for files in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
        with suppress(OSError, ValueError):
            quota, period = " ".join((group / file).read_text() for file in files).split()
            return int(quota) / int(period)
    return 0
