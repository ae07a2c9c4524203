"""The moves that were open at a turning point, and how they are stored."""

from dataclasses import dataclass
from typing import Any

from game.coach.reasons import Cause, Reason
from game.rules import Move, format_line, parse_card, parse_line, parse_move
from game.solver.verdicts import Verdict


@dataclass(frozen=True)
class Choice:
    move: Move
    verdict: Verdict
    """Whether the goal is in reach after it."""
    line: tuple[Move, ...] = ()
    """A way to the goal that starts with it."""
    reason: Reason | None = None

    def stored(self) -> dict[str, Any]:
        reason = self.reason and {
            "cause": self.reason.cause,
            "cards": list(map(str, self.reason.cards)),
            "moves": self.reason.moves,
        }
        return {
            "move": str(self.move),
            "verdict": self.verdict,
            "line": format_line(self.line),
            "reason": reason,
        }

    @classmethod
    def read(cls, stored: dict[str, Any]) -> "Choice":
        why = stored["reason"]
        return cls(
            parse_move(stored["move"]),
            Verdict(stored["verdict"]),
            parse_line(stored["line"]),
            why and Reason(Cause(why["cause"]), tuple(map(parse_card, why["cards"])), why["moves"]),
        )
