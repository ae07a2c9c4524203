"""Stepping through a line, for reviews, the solver's line, closed results and curators."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest

from game.rules import SLIDE, Move, Row


def replay_context(
    request: HttpRequest, start: Row, line: Sequence[Move], *, first_step: int = 0
) -> dict[str, Any]:
    """What coach/_replay.html shows at `?step=N`. A step that the line lacks shows the first."""
    steps = {str(step): step for step in range(len(line) + 1)}
    step = steps.get(request.GET.get("step", ""), first_step)
    row = start.replay(line[:step])
    move = line[step] if step < len(line) else None
    return {
        "replay": {
            "step": step,
            "previous": max(step - 1, 0),
            "next": min(step + 1, len(line)),
            "last": len(line),
            "row": row,
            "move": move,
            "verb": "slides" if move and row.distance(move) == SLIDE else "leaps",
        }
    }
