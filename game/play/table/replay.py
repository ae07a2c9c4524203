"""Stepping through a line, for reviews, the solver's line, closed results and curators."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest

from game.rules import Move, Row


@dataclass(frozen=True)
class Frame:
    """The row after `step` moves, and the move that comes next."""

    step: int
    row: Row
    move: Move | None


def replay_context(
    request: HttpRequest, start: Row, line: Sequence[Move], *, first_step: int = 0
) -> dict[str, Any]:
    """What coach/_replay.html shows at `?step=N`. A step that the line lacks shows the first.

    The page carries every frame, so that its script steps through them with no request.
    """
    moves = (*line, None)
    frames = [Frame(step, row, moves[step]) for step, row in enumerate(start.positions(line))]
    by_step = {str(frame.step): frame for frame in frames}
    shown = by_step.get(request.GET.get("step", ""), frames[first_step])
    return {
        "replay": {
            "frames": frames,
            "step": shown.step,
            "previous": max(shown.step - 1, 0),
            "next": min(shown.step + 1, len(line)),
            "last": len(line),
            "row": shown.row,
            "move": shown.move,
        }
    }
