"""allauth's pages for coming in, where they need more than a template."""

from typing import Any

from allauth.account import views
from django.conf import settings
from django.contrib.auth import logout
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.shortcuts import render

from accounts import names
from accounts.attempts import spend_attempt
from accounts.forms import AskResetForm, ResetForm


class TakesName:
    """For a view whose form makes an account."""

    def form_valid(self, form: Any) -> Any:
        try:
            with transaction.atomic():
                return super().form_valid(form)  # type: ignore[misc]
        except IntegrityError:
            # Someone took the name after the form had checked it.
            form.add_error("username", names.TAKEN)
            return self.form_invalid(form)  # type: ignore[attr-defined]


class SignUp(TakesName, views.SignupView):  # type: ignore[misc]
    pass


class AskReset(views.PasswordResetView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest) -> Any:
        if not settings.MAIL_ENABLED:
            return render(request, "account/no_mail.html")
        return super().dispatch(request)

    def form_valid(self, form: AskResetForm) -> Any:
        spend_attempt(self.request, "reset_password", form.cleaned_data["email"].lower())
        return super().form_valid(form)


class Reset(views.PasswordResetFromKeyView):  # type: ignore[misc]
    def logout(self) -> None:
        """Anyone can send a link. Only saving the new password changes who is signed in."""

    def form_valid(self, form: ResetForm) -> Any:
        # allauth asks for a second factor only of someone who is signed out.
        if self.request.user.is_authenticated:
            logout(self.request)
        return super().form_valid(form)
