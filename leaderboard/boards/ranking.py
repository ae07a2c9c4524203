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
from operator import itemgetter
from typing import Any, NamedTuple

from django.core.cache import caches
from django.db import connection
from django.db.models import QuerySet

PAGE_SIZE = 50
NEIGHBOURS = 2
# Only the count of a long board is worth keeping. Its rows are always read afresh.
LONG_BOARD = 5_000
FRESH_SECONDS = 2

# A band before every other.
_TOP = (-(2**31) + 1, 0)
_LISTINGS = """
    SELECT rank, listed.user_id, username, simulated, {values}
    FROM (
        SELECT rank() OVER (ORDER BY {keys}), * FROM board WHERE {from_band}
        ORDER BY {order} OFFSET %s LIMIT %s
    ) listed
    JOIN accounts_user ON accounts_user.id = listed.user_id
    LEFT JOIN leaderboard_profile USING (user_id)
    ORDER BY {order}
"""

Figures = dict[str, int | Decimal]


@dataclass(frozen=True)
class Listing:
    rank: int
    user_id: int
    name: str
    simulated: bool
    figures: Figures


@dataclass(frozen=True)
class Page:
    listings: list[Listing]
    number: int
    last: int

    @property
    def has_next(self) -> bool:
        return self.number < self.last


@dataclass(frozen=True)
class Place:
    listing: Listing
    neighbours: list[Listing]
    """The listing itself, between those just above and below it."""
    position: int
    """How many are listed before it, which among ties is more than its rank says."""
    total: int

    @property
    def percentile(self) -> int:
        return percentile(self.listing.rank, self.total)


def percentile(rank: int, total: int) -> int:
    """The share of the board that this rank equals or beats."""
    return 100 * (total - rank + 1) // total


class Rows(NamedTuple):
    """A board's query. Django takes longer to build it than Postgres to run it, so it is kept."""

    sql: str
    parameters: tuple[Any, ...]

    @classmethod
    def of(cls, rows: QuerySet[Any], *columns: str) -> "Rows":
        return cls(*rows.values("user_id", *columns).query.sql_with_params())


@dataclass
class Board:
    name: str
    rows: Rows
    keys: tuple[str, ...]
    """Lower is better in each. Equal rows share a rank, and the older account is listed first."""
    figures: Callable[..., Figures]
    """From a row's keys and extras, what the board shows."""
    extras: tuple[str, ...] = ()
    is_sparse: bool = False
    """Its rows are a few among many in the index, so they are read once, all together."""

    @cached_property
    def bands(self) -> list[tuple[int, int, int]]:
        """The first key, the second key and the number of rows, for each band in order."""
        cache, kept, fresh = caches["fast"], f"bands:{self.name}", f"fresh-bands:{self.name}"
        bands: list[tuple[int, int, int]] | None = cache.get(kept)
        # One request counts again, and the others use the old count until it is done.
        if bands is None or cache.add(fresh, True, FRESH_SECONDS):
            band = ", ".join(self.keys[:2])
            bands = sorted(self._ask(f"SELECT {band}, count(*) FROM board GROUP BY {band}"))
            if sum(size for *_, size in bands) >= LONG_BOARD:
                cache.set(fresh, True, FRESH_SECONDS)
                cache.set(kept, bands, 2 * FRESH_SECONDS)
        return bands

    @cached_property
    def _starts(self) -> list[int]:
        """How many rows come before each band, and then how many there are in all."""
        return [0, *accumulate(map(itemgetter(2), self.bands))]

    @property
    def total(self) -> int:
        return self._starts[-1]

    def pages(self, size: int) -> int:
        return max(math.ceil(self.total / size), 1)

    def page(self, number: int, size: int = PAGE_SIZE) -> Page:
        return Page(self._slice((number - 1) * size, size), number, self.pages(size))

    def count(self) -> int:
        return self.total

    def __getitem__(self, positions: slice) -> list[Listing]:
        """With `count`, this lets a paginator page through a board."""
        return self._slice(positions.start, positions.stop - positions.start)

    def _slice(self, position: int, size: int) -> list[Listing]:
        if not 0 <= position < self.total:
            return []
        if self.is_sparse:
            return self._all[position : position + size]
        band, start = self._band_at(position)
        return self._listings(band, start, position - start, size)

    def place_of(self, user_id: int) -> Place | None:
        return self._place_among_all(user_id) if self.is_sparse else self._place_in_index(user_id)

    @cached_property
    def _all(self) -> list[Listing]:
        return self._listings(_TOP, 0, 0, self.total)

    def _place_among_all(self, user_id: int) -> Place | None:
        for position, listing in enumerate(self._all):
            if listing.user_id == user_id:
                near = self._all[max(position - NEIGHBOURS, 0) : position + NEIGHBOURS + 1]
                return Place(listing, near, position, self.total)
        return None

    def _place_in_index(self, user_id: int) -> Place | None:
        own = self._ask(f"SELECT {self._order} FROM board WHERE user_id = %s", [user_id])
        if not own:
            return None
        backwards = ", ".join(f"{column} DESC" for column in (*self.keys, "user_id"))
        above = self._ask(
            f"SELECT {self._order} FROM board WHERE {self._compare('<', own[0])} "
            f"ORDER BY {backwards} LIMIT {NEIGHBOURS}",
            own[0],
        )
        # Ranking rows costs more than counting them, so only the first neighbour's ties are ranked.
        first = [*own, *above][-1]
        key = first[:-1]
        start, tied = self.rank_of(*key) - 1, self._count(key, first)
        neighbours = self._listings(key, start, tied, len(above) + 1 + NEIGHBOURS)
        for listing in neighbours:
            if listing.user_id == user_id:
                position = start + tied + len(above)
                return Place(listing, neighbours, position, max(self.total, listing.rank))
        return None

    def rank_of(self, *key: int) -> int:
        """The rank that these figures would have."""
        return self.start_of(*key) + self._count(key[:2], key) + 1

    def start_of(self, *key: int) -> int:
        """How many rows come before the band of a key, or before all bands of its first figure."""
        return self._starts[bisect_left(self.bands, key[:2])]

    def _band_at(self, position: int) -> tuple[Sequence[int], int]:
        """The band that holds a position, and where it starts."""
        index = bisect_right(self._starts, position) - 1
        return (self.bands[index][:2], self._starts[index]) if index > 0 else (_TOP, 0)

    def _count(self, band: Sequence[int], key: Sequence[int]) -> int:
        """The rows from the start of a band that are listed before a key."""
        between = f"{self._compare('>=', band)} AND {self._compare('<', key)}"
        return int(self._ask(f"SELECT count(*) FROM board WHERE {between}", [*band, *key])[0][0])

    def _listings(self, band: Sequence[int], start: int, skip: int, size: int) -> list[Listing]:
        query = _LISTINGS.format(
            values=", ".join([*self.keys, *self.extras]),
            keys=", ".join(self.keys),
            order=self._order,
            from_band=self._compare(">=", band),
        )
        return [
            Listing(start + rank, user_id, name, bool(simulated), self.figures(*values))
            for rank, user_id, name, simulated, *values in self._ask(query, [*band, skip, size])
        ]

    @property
    def _order(self) -> str:
        return ", ".join([*self.keys, "user_id"])

    def _compare(self, sign: str, key: Sequence[int]) -> str:
        """Postgres compares rows column by column, straight from an index."""
        columns = [*self.keys, "user_id"][: len(key)]
        return f"({', '.join(columns)}) {sign} ({', '.join(['%s'] * len(key))})"

    def _ask(self, query: str, values: Sequence[int] = ()) -> list[Any]:
        rows, parameters = self.rows
        how = "MATERIALIZED" if self.is_sparse else ""
        with connection.cursor() as cursor:
            cursor.execute(f"WITH board AS {how} ({rows}) {query}", [*parameters, *values])
            return list(cursor.fetchall())
