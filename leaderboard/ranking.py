"""Ranks and pages of any board, in a fixed number of queries however long it is.

A board's rows lie in an index, in order of its keys. To count from the top for every rank would
read the whole index each time. So one pass counts the rows in each *band*, the rows that share
their first two keys, and every other query starts at a band and reads on from there.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import accumulate
from typing import Any

from django.contrib.auth import get_user_model
from django.core.cache import caches
from django.db.models import Count, Field, Func, QuerySet, Window
from django.db.models.functions import Rank
from django.db.models.lookups import GreaterThanOrEqual, LessThan

PAGE_SIZE = 50
NEIGHBOURS = 2
# Only the count of a long board is worth keeping. Its rows are always read afresh.
LONG_BOARD = 5_000
KEEP_BANDS_SECONDS = 2

Figures = dict[str, int | Decimal]


@dataclass(frozen=True)
class Entry:
    rank: int
    user_id: int
    name: str
    simulated: bool
    figures: Figures


@dataclass(frozen=True)
class Page:
    entries: list[Entry]
    number: int
    last: int

    @property
    def has_next(self) -> bool:
        return self.number < self.last


@dataclass(frozen=True)
class Place:
    entry: Entry
    neighbours: list[Entry]
    """The entry itself, between those just above and below it."""
    position: int
    """How many are listed before it, which among ties is more than its rank says."""
    total: int

    @property
    def percentile(self) -> int:
        return percentile(self.entry.rank, self.total)


def percentile(rank: int, total: int) -> int:
    """The share of the board that this rank equals or beats."""
    return 100 * (total - rank + 1) // total


class RowValue(Func):
    """Postgres compares these column by column, straight from an index."""

    function = "ROW"
    output_field: "Field[Any, Any]" = Field()


@dataclass
class Board:
    name: str
    rows: QuerySet[Any]
    keys: tuple[str, ...]
    """Lower is better in each. Equal rows share a rank, and the older account is listed first."""
    figures: Callable[..., Figures]
    """From a row's keys and extras, what the board shows."""
    extras: tuple[str, ...] = ()

    @cached_property
    def bands(self) -> list[tuple[int, int, int]]:
        """The first key, the second key and the number of rows, for each band in order."""
        cache, cache_key = caches["fast"], f"bands:{self.name}"
        bands: list[tuple[int, int, int]] | None = cache.get(cache_key)
        if bands is None:
            bands = sorted(self.rows.values_list(*self.keys[:2]).annotate(count=Count("*")))
            if sum(band[2] for band in bands) >= LONG_BOARD:
                cache.set(cache_key, bands, KEEP_BANDS_SECONDS)
        return bands

    @cached_property
    def _starts(self) -> list[int]:
        """How many rows come before each band, and then how many there are in all."""
        return [0, *accumulate(band[2] for band in self.bands)]

    @property
    def total(self) -> int:
        return self._starts[-1]

    def pages(self, size: int) -> int:
        return max(math.ceil(self.total / size), 1)

    def page(self, number: int, size: int = PAGE_SIZE) -> Page:
        last = self.pages(size)
        position = (number - 1) * size
        if not 0 <= position < self.total:
            return Page([], number, last)
        band, start = self._band_at(position)
        return Page(self._entries(band, start, position - start, size), number, last)

    def place_of(self, user_id: int) -> Place | None:
        own = self.rows.filter(user=user_id).values_list(*self.keys, "user").order_by()[:1]
        if not own:
            return None
        # Everything is counted from one band, so that a kept count cannot lose the player.
        band, start = self._band_at(self._start_of(own[0]) - NEIGHBOURS)
        ahead = self._count(band, own[0])
        skip = max(ahead - NEIGHBOURS, 0)
        neighbours = self._entries(band, start, skip, ahead - skip + 1 + NEIGHBOURS)
        for entry in neighbours:
            if entry.user_id == user_id:
                return Place(entry, neighbours, start + ahead, max(self.total, entry.rank))
        return None

    def rank_of(self, *key: int) -> int:
        """The rank that these figures would have."""
        return self._start_of(key) + self._count(key[:2], key) + 1

    def _start_of(self, key: Sequence[int]) -> int:
        return self._starts[bisect_left(self.bands, tuple(key[:2]))]

    def _band_at(self, position: int) -> tuple[Sequence[int], int]:
        """The band that holds a position, and where it starts. No band means the very top."""
        index = bisect_right(self._starts, position) - 1
        return (self.bands[index][:2], self._starts[index]) if index > 0 else ((), 0)

    def _from(self, band: Sequence[int]) -> QuerySet[Any]:
        if not band:
            return self.rows
        return self.rows.filter(GreaterThanOrEqual(RowValue(*self.keys[:2]), RowValue(*band)))

    def _count(self, band: Sequence[int], key: Sequence[int]) -> int:
        """The rows from the start of a band that are listed before a key."""
        columns = (*self.keys, "user")[: len(key)]
        return self._from(band).filter(LessThan(RowValue(*columns), RowValue(*key))).count()

    def _entries(self, band: Sequence[int], start: int, skip: int, size: int) -> list[Entry]:
        ranked = self._from(band).annotate(rank=Window(Rank(), order_by=self.keys))
        listed = ranked.order_by(*self.keys, "user_id")
        rows = listed.values_list("rank", "user", *self.keys, *self.extras)[skip : skip + size]
        users = get_user_model().objects.filter(pk__in=[row[1] for row in rows])
        names = {
            pk: (name, bool(simulated))
            for pk, name, simulated in users.values_list("pk", "username", "profile__simulated")
        }
        return [
            Entry(start + rank, user_id, *names[user_id], self.figures(*values))
            for rank, user_id, *values in rows
            if user_id in names
        ]
