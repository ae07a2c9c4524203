"""How a player likes the site to look and behave."""

from dataclasses import asdict, dataclass

from game.play.models import Player

THEMES = ("auto", "light", "dark")


@dataclass(frozen=True)
class Preferences:
    theme: str = "auto"
    four_colour: bool = False
    best_jump: bool = False
    mark_movable: bool = False


def preferences_of(player: Player | None) -> Preferences:
    return Preferences(**player.preferences) if player else Preferences()


def save_preferences(player: Player, preferences: Preferences) -> None:
    player.preferences = asdict(preferences)
    player.save(update_fields=["preferences"])
