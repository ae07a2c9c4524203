"""What the table's script learns from its page and from each reply."""

import json
import re
from typing import NamedTuple

from game.rules import Row, parse_line, parse_row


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
        row = self.dealt.replay(parse_line(self.state["line"])[: self.state["cursor"]])
        return [str(move) for move in row.legal_moves()]
