"""How a player likes the site to look and behave."""

from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from game.play.models import Player
from game.play.players import find_player

DEFAULTS = {
    "language": "",
    "theme": "auto",
    "four_colour": False,
    "best_jump": False,
    "mark_movable": True,
    "hide_clue": False,
    "hide_clock": False,
}


def preferences_of(player: Player | None) -> dict[str, Any]:
    return DEFAULTS | (player.preferences if player else {})


def save_preferences(player: Player, changes: dict[str, Any]) -> None:
    """Only what was chosen is stored, so at sign-in a default never replaces a guest's choice."""
    current = preferences_of(player)
    player.preferences |= {name: value for name, value in changes.items() if value != current[name]}
    player.save(update_fields=["preferences"])


def preferences_context(request: HttpRequest) -> dict[str, object]:
    """Lazy, so that a template that shows no preference costs no query."""
    return {"preferences": SimpleLazyObject(lambda: preferences_of(find_player(request)))}
