"""Ranks and pages of any board, in a fixed number of queries however long it is.

A board's rows lie in an index, in order of its keys. To count from the top for every rank would
read the whole index each time. So one pass cuts the rows into *bands* and counts each, and every
other query starts at a band and reads on from there.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import QuerySet

from leaderboard.boards import counts

PAGE_SIZE = 50
NEIGHBOURS = 2
# Small bands are joined up to this size, so that a count is quick to fetch from Redis.
BAND_ROWS = 200

# A band before every other.
_TOP = (-(2**31) + 1, 0)
_LISTINGS = """
    SELECT rank, listed.user_id, username, simulated, {values}
    FROM (
        SELECT rank() OVER (ORDER BY {keys}), * FROM board WHERE {from_band}
        ORDER BY {order} OFFSET %s LIMIT %s
    ) listed
    JOIN accounts_user ON accounts_user.id = listed.user_id
    LEFT JOIN accounts_profile USING (user_id)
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
    is_closed: bool = False

    @cached_property
    def bands(self) -> counts.Bands:
        if self.is_sparse:
            return counts.Bands([], [len(self._all)])
        kept = counts.of_closed_board if self.is_closed else counts.of_open_board
        return kept(self.name, self.count_bands)

    def count_bands(self) -> counts.Bands:
        """Reads the whole board. A new band begins wherever the first key changes."""
        # A third or fourth key is seconds, which would make nearly every row a group of its own.
        columns = ", ".join(self.keys[: max(len(self.keys) - 1, 2)])
        keys: list[tuple[int, ...]] = []
        sizes: list[int] = []
        query = f"SELECT {columns}, count(*) FROM board GROUP BY {columns}"
        # The values are written in: a plan that suits any values reads a long board more slowly.
        with connection.cursor() as cursor:
            cursor.execute(connection.ops.compose_sql(*self._statement(query)))  # type: ignore[attr-defined]
            groups = sorted(cursor.fetchall())
        for group in groups:
            if keys and keys[-1][0] == group[0] and sizes[-1] + group[-1] <= BAND_ROWS:
                sizes[-1] += group[-1]
            else:
                keys.append(group[:-1])
                sizes.append(group[-1])
        return counts.Bands(keys, [0, *accumulate(sizes)])

    @property
    def total(self) -> int:
        return self.bands.starts[-1]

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
        band, start = self._band(bisect_right(self.bands.starts, position) - 1)
        return self._listings(band, start, position - start, size)

    def place_of(self, user_id: int) -> Place | None:
        return self._place_among_all(user_id) if self.is_sparse else self._place_in_index(user_id)

    @cached_property
    def _all(self) -> list[Listing]:
        return self._listings(_TOP, 0, 0, None)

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
        band, start = self._band(bisect_right(self.bands.keys, key) - 1)
        return start + self._count(band, key) + 1

    def rows_before(self, figure: str, value: int) -> int:
        """How many rows have less than this for their first key, which is shown as `figure`."""
        if self.is_sparse:
            return sum(listing.figures[figure] < value for listing in self._all)
        return self.bands.starts[bisect_left(self.bands.keys, (value,))]

    def _band(self, index: int) -> tuple[Sequence[int], int]:
        """A band's key and start. The first band also holds whoever has since gone ahead of it."""
        return (self.bands.keys[index], self.bands.starts[index]) if index > 0 else (_TOP, 0)

    def _count(self, band: Sequence[int], key: Sequence[int]) -> int:
        """The rows from the start of a band that are listed before a key."""
        between = f"{self._compare('>=', band)} AND {self._compare('<', key)}"
        return int(self._ask(f"SELECT count(*) FROM board WHERE {between}", [*band, *key])[0][0])

    def _listings(
        self, band: Sequence[int], start: int, skip: int, size: int | None
    ) -> list[Listing]:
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

    def _statement(self, query: str, values: Sequence[int | None] = ()) -> tuple[str, list[Any]]:
        rows, parameters = self.rows
        how = "MATERIALIZED" if self.is_sparse else ""
        return f"WITH board AS {how} ({rows}) {query}", [*parameters, *values]

    def _ask(self, query: str, values: Sequence[int | None] = ()) -> list[Any]:
        with connection.cursor() as cursor:
            cursor.execute(*self._statement(query, values))
            return list(cursor.fetchall())
