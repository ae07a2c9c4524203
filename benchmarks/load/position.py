"""What a browser learns from the table's HTML."""

import re
from typing import NamedTuple


class Position(NamedTuple):
    action: str
    version: int
    status: str
    moves: list[str]

    def url(self, part):
        """Another of this table's addresses, such as `hint`."""
        return self.action.replace("/act/", f"/{part}/")

    @classmethod
    def read(cls, html):
        action, status = re.search(r'id="play".*?action="(.*?)" data-status="(\w+)"', html).groups()
        piles = re.findall(r'data-top="(\w+)" data-targets="([\w ]+)"', html)
        return cls(
            action,
            int(re.search(r'name="version" value="(\d+)"', html)[1]),
            status,
            [f"{top}>{target}" for top, targets in piles for target in targets.split()],
        )
