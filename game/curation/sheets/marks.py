"""What a row held when it was exported, so that an import can tell what has been edited."""

import re
from dataclasses import dataclass
from datetime import date
from hashlib import sha256

from common.refusals import Malformed

_MARK = re.compile(
    r"was:(\d{4}-\d\d-\d\d):([\w-]+):([0-9a-f]{8}):([0-9a-f]{8})(?::(\w))?", re.ASCII
)


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:8]


@dataclass(frozen=True)
class Mark:
    day: date
    code: str
    """The deal's. A site that has no such deal did not make the export."""
    digests: dict[str, str]
    """Of the title and the note."""
    clue: str = ""

    def __str__(self) -> str:
        parts = ["was", str(self.day), self.code, *self.digests.values(), self.clue]
        return ":".join(filter(None, parts))

    def differs(self, name: str, text: str) -> bool:
        return digest(text) != self.digests[name]


def read_mark(text: str) -> Mark:
    try:
        day, code, title, note, clue = _MARK.findall(text)[0]
        return Mark(date.fromisoformat(day), code, {"title": title, "note": note}, clue)
    except (IndexError, ValueError):
        raise Malformed(
            "Its export mark has been changed. Export again, or empty that cell to import the row "
            "as it stands."
        ) from None
