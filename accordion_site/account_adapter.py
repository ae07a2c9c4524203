from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.functional import lazy

from accounts import adapter
from accounts.models import User
from game.play.languages import follow_new_reader, writing_to

# allauth adds these just before the reader changes.
_FOR_THE_NEXT_READER = {"account/messages/logged_out.txt", "account/messages/password_changed.txt"}


class Adapter(adapter.Adapter):
    """A player's language is among the game's preferences, which `accounts` cannot see."""

    def login(self, request: HttpRequest, user: User) -> None:
        with writing_to(user):  # Handing over a guest's games may add notices.
            super().login(request, user)
        follow_new_reader(request)

    def logout(self, request: HttpRequest) -> None:
        super().logout(request)
        follow_new_reader(request)

    def add_message(
        self, request: HttpRequest, level: int, message_template: str = "", *args: Any, **more: Any
    ) -> None:
        """Django puts a lazy message into words only as the response leaves."""
        if message_template in _FOR_THE_NEXT_READER:
            more["message"] = lazy(lambda: render_to_string(message_template).strip(), str)()
        super().add_message(request, level, message_template, *args, **more)

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        with writing_to(user):
            super().send_password_reset_mail(user, email, context)
