from typing import Any

from accounts import adapter
from accounts.models import User
from game.play.languages import writing_to


class Adapter(adapter.Adapter):
    """A player's language is among the game's preferences, which `accounts` cannot see."""

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        with writing_to(user):
            super().send_password_reset_mail(user, email, context)
