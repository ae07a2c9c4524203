"""Where allauth asks how this site does things."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import ratelimit
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest

from accordion_site.accounts import credentials, names
from accordion_site.accounts.models import User
from game.common.limits import client_address, too_many


def spend_account_limit(request: HttpRequest, name: str, key: str | None = None) -> None:
    if not ratelimit.consume(request, action=name, key=key):
        raise too_many(settings.ACCOUNT_LIMIT_SECONDS)


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_password_mismatch": "That name and password do not match.",
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        names.validate_name(username)
        if User.objects.like(username).exists():
            raise ValidationError(names.TAKEN)
        return username

    def get_client_ip(self, request: HttpRequest) -> str:
        return client_address(request)

    def pre_authenticate(self, request: HttpRequest, *, username: str, **_: Any) -> None:
        """Names are public, so one guesser must not be able to lock a name's owner out."""
        try:
            super().pre_authenticate(request, username=f"{username} at {client_address(request)}")
        except ValidationError:
            raise too_many(settings.ACCOUNT_LIMIT_SECONDS) from None
        spend_account_limit(request, "login_name", username.lower())

    @transaction.atomic
    def login(self, request: HttpRequest, user: User) -> None:
        """The guest's session ends only together with the hand-over of their games."""
        super().login(request, user)

    def set_password(self, user: User, password: str) -> None:
        credentials.set_password(user, password)

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        """allauth's own link would follow the request's Host header."""
        context = {"name": user.username, "link": credentials.reset_link(user)}
        self.send_mail("account/email/reset", user.email, context)
