"""Where allauth asks how this site does things."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from accounts import credentials, names
from accounts.confirming import mark_confirmed
from accounts.models import User
from common.limits import refund, spend
from common.visitors import client_address


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_password_mismatch": gettext_lazy("That name and password do not match."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        names.validate_name(username)
        if User.objects.is_taken(username):
            raise ValidationError(names.TAKEN)
        return username

    def get_client_ip(self, request: HttpRequest) -> str:
        return client_address(request)

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:  # Such as //[, which is no address at all.
            return False

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        """`authenticate` counts the attempt."""

    def authenticate(self, request: HttpRequest, **credentials: Any) -> User | None:
        """Count the attempt as a failure until it succeeds, so parallel guessing gains nothing."""
        name = credentials["username"]
        target = User.objects.called(name) or name.lower()
        spend(request, "login_failed", target)
        spend(request, "login_name", target)
        user: User | None = super().authenticate(request, **credentials)
        if user:
            refund(request, "login_failed", target)
        return user

    @transaction.atomic
    def login(self, request: HttpRequest, user: User) -> None:
        """The guest's session ends only together with the hand-over of their games."""
        super().login(request, user)
        mark_confirmed(request)

    def set_password(self, user: User, password: str) -> None:
        credentials.set_password(user, password)

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        """allauth's own link would follow the request's Host header."""
        context = {"name": user.username, "link": credentials.reset_link(user)}
        mail = self.render_mail("account/email/reset", user.email, context)
        mail.account_id = user.pk
        mail.send()
