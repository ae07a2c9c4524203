from dataclasses import dataclass
from enum import StrEnum

from game.rules import Move


class Verdict(StrEnum):
    REACHABLE = "reachable"
    UNREACHABLE = "unreachable"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Solution:
    verdict: Verdict
    moves: tuple[Move, ...]
    """The best line found. It stops at the goal."""
    piles: int
    """Where that line ends."""
    optimal: bool
    """It is proved that no line ends lower."""
    seconds: float = 0.0
