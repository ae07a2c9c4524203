"""Request times and statuses, for Prometheus.

Each web process counts in files of its own, and whichever is asked adds up the whole folder.
"""

import os
import shutil
import socket

from django.conf import settings
from prometheus_client import CollectorRegistry, Counter, Histogram
from prometheus_client.multiprocess import MultiProcessCollector

from accordion_site.stack.home import Home

# prometheus-client reads it once, on import.
FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
BUCKET_SECONDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
ROOM_BYTES = 2**20


def prepare_folder(port: int) -> None:
    """Before a web server starts. Each has its own, since several may share a home."""
    if settings.METRICS_TOKEN:
        folder = Home(settings.ACCORDION_HOME).run / "metrics" / f"{socket.gethostname()}-{port}"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        os.environ[FOLDER_VARIABLE] = str(folder)


def collect_requests(registry: CollectorRegistry) -> None:
    if folder := os.environ.get(FOLDER_VARIABLE):
        MultiProcessCollector(registry, folder)  # type: ignore[no-untyped-call]


class Meter:
    """Counts replies by route and status, and their times by route."""

    def __init__(self) -> None:
        self._folder = os.environ[FOLDER_VARIABLE]
        self._times = Histogram(
            "accordion_request_duration_seconds",
            "Time that a thread spent on the request.",
            ["route"],
            buckets=BUCKET_SECONDS,
            registry=None,
        )
        self._replies = Counter(
            "accordion_responses", "Replies by status.", ["route", "status"], registry=None
        )
        self._series: dict[tuple[str, int], tuple[Histogram, Counter]] = {}

    def __call__(self, route: str, status: int, seconds: float) -> None:
        if series := self._series.get((route, status)) or self._start_series(route, status):
            times, replies = series
            times.observe(seconds)
            replies.inc()

    def _start_series(self, route: str, status: int) -> tuple[Histogram, Counter] | None:
        """It goes uncounted if its file cannot grow: no reply may fail for a figure's sake."""
        try:
            # The files are mapped into memory, where a full disk kills the process.
            if shutil.disk_usage(self._folder).free < ROOM_BYTES:
                return None
            series = self._times.labels(route), self._replies.labels(route, status)
        except OSError:
            return None
        self._series[route, status] = series
        return series


def start_meter() -> Meter | None:
    """None unless this is a web server that `prepare_folder` has made ready."""
    return Meter() if os.environ.get(FOLDER_VARIABLE) and settings.METRICS_TOKEN else None
