"""How a package adds what it keeps about a player to their download and to their deletion.

Call these from the package's `AppConfig.ready`. Each function is given the account, which a guest
lacks, and the player, which someone who has never played lacks.
"""

from collections.abc import Callable
from typing import Any

Handler = Callable[[Any, Any], Any]

SECTIONS: dict[str, Handler] = {}
FORGETTERS: list[Handler] = []


def add_to_download(section: str, export: Handler) -> None:
    """`export` returns what JSON can hold. For a long list it yields the items, which streams."""
    SECTIONS[section] = export


def add_to_deletion(forget: Handler) -> None:
    """For what a cascade does not settle. It runs first, in the transaction that deletes."""
    FORGETTERS.append(forget)
