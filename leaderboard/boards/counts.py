"""Keeps the counts of long boards in Redis, so that a request seldom reads a whole board.

The worker renews those of open boards. While it is away, requests take turns to. A closed board's
count holds until something changes the past, such as a ban.
"""

from collections.abc import Callable
from typing import NamedTuple

from django.core.cache import caches

from common.lookups import Query
from leaderboard.boards.models import ClosedBoardsVersion

# Only the count of a long board is worth keeping. Its rows are always read afresh.
LONG_BOARD = 5_000
FRESH_SECONDS = 2
# The worker comes round every 5 s, unless it is in the middle of another job.
WORKER_SECONDS = 20
SETTLED_SECONDS = 24 * 60 * 60
_closed_version = Query(lambda: ClosedBoardsVersion.objects.order_by("pk").values_list("pk"))


class Bands(NamedTuple):
    keys: list[tuple[int, ...]]
    """Where each band begins, in order."""
    starts: list[int]
    """How many rows come before each band, and then how many there are in all."""


def of_open_board(name: str, count: Callable[[], Bands]) -> Bands:
    bands: Bands | None = caches["fast"].get(f"open-bands:{name}")
    # One request counts again, and the others use the old count until it is done.
    if bands is None or caches["fast"].add(f"fresh-bands:{name}", True, FRESH_SECONDS):
        bands = count()
        store_open_count(name, bands, FRESH_SECONDS)
    return bands


def store_open_count(name: str, bands: Bands, seconds: int) -> None:
    if bands.starts[-1] >= LONG_BOARD:
        caches["fast"].set(f"fresh-bands:{name}", True, seconds)
        caches["fast"].set(f"open-bands:{name}", bands, seconds + FRESH_SECONDS)


def of_closed_board(name: str, count: Callable[[], Bands]) -> Bands:
    # Read before the count, so that a count which a change overtakes is stored where none looks.
    version = "".join(str(each) for (each,) in _closed_version())
    key = f"closed-bands:{version}:{name}"
    bands: Bands | None = caches["fast"].get(key)
    if bands is None:
        bands = count()
        if bands.starts[-1] >= LONG_BOARD:
            caches["fast"].set(key, bands, SETTLED_SECONDS)
    return bands


def invalidate_closed_counts() -> None:
    """Call it in any transaction that can change a closed board.

    It tells Postgres and not Redis, which may be out of reach at that moment and back at the next.
    """
    # Updating one row instead would make every such transaction wait for the slowest.
    for older in ClosedBoardsVersion.objects.select_for_update(skip_locked=True):
        older.delete()
    ClosedBoardsVersion.objects.create()
