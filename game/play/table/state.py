"""What the table's script is told of a position. docs/table.md lists the fields."""

from collections.abc import Mapping
from typing import Any

from game.play.table.markup import piles_html
from game.rules import Card, GameState, Move, Status, format_line


def table_state(
    position: GameState,
    *,
    url: str,
    version: int,
    parts: Mapping[str, str],
    hinted: Move | None = None,
    **more: object,
) -> dict[str, Any]:
    """`url` takes the next command, and `parts` is HTML by the id of the element that shows it."""
    return {
        "url": url,
        "version": version,
        "line": format_line(position.moves),
        "cursor": position.cursor,
        "status": position.status,
        "hint": str(hinted or ""),
        "parts": parts,
        **more,
    }


def stage_context(
    position: GameState,
    state: dict[str, Any],
    *,
    picked: Card | None = None,
    hinted: Move | None = None,
) -> dict[str, Any]:
    """What table/_position.html draws, for a game or for a table that stores nothing."""
    playable = position.status == Status.PLAYING and not state.get("locked")
    return {
        "state": state | {"cards": str(position.start), "goal": position.level.goal, "parts": {}},
        "parts": state["parts"],
        "count": len(position.row),
        "fit": _fit(len(position.row), has_ending=bool(state["parts"].get("ending"))),
        "piles": piles_html(position.row, playable=playable, picked=picked, hinted=hinted),
    }


def _fit(piles: int, *, has_ending: bool) -> int:
    """How many piles the cards are sized for. table/fit.js goes on from here in the same steps."""
    if has_ending:
        return 30 if piles <= 12 else 52
    return next(most for most in (6, 9, 12, 18, 24, 30, 52) if piles <= most)
