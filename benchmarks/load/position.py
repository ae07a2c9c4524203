"""What the table's script learns from its page and from each reply."""

import json
import re
from functools import lru_cache
from typing import NamedTuple

from game.rules import Row, parse_move, parse_row


class Position(NamedTuple):
    dealt: Row
    state: dict

    @classmethod
    def read(cls, html):
        state = json.loads(re.search(r'<script id="table-state".*?>(.*?)</script>', html)[1])
        return cls(parse_row(state["cards"]), state)

    def after(self, reply):
        return self._replace(state=json.loads(reply))

    def url(self, part="act"):
        """One of this table's addresses, such as `hint`."""
        return self.state["url"].replace("/act/", f"/{part}/")

    @property
    def version(self):
        return self.state["version"]

    @property
    def status(self):
        return self.state["status"]

    @property
    def can_undo(self):
        return self.state["cursor"] > 0

    @property
    def moves(self):
        line = tuple(self.state["line"].split()[: self.state["cursor"]])
        return [str(move) for move in _row_after(self.dealt, line).legal_moves()]


@lru_cache(maxsize=100_000)
def _row_after(dealt, line):
    """Like the script, it plays each move once. This runs on the cores that the site needs."""
    return _row_after(dealt, line[:-1]).play(parse_move(line[-1])) if line else dealt
