"""Examples that work as they stand. Left alone, the API's page invents them from the patterns."""

from typing import Any

_BODIES = {
    "NewGame": {"level": "classic", "daily": "today"},
    "Version": {"version": 0},
    "Move": {"version": 0, "move": "7H>7C"},
    "NewRace": {"level": "sprint", "rounds": 3, "seconds": 120, "name": "Ada"},
    "NewChallenge": {"level": "sprint", "hours": 24},
    "Nickname": {"name": "Ada"},
}


def add_examples(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """A hook of drf-spectacular. The page's script puts the latest game into them."""
    for name, body in _BODIES.items():
        result["components"]["schemas"][name]["example"] = body
    return result
