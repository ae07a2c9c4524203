"""allauth's pages for coming in, where they need more than a template."""

from typing import Any

from allauth.account import views
from allauth.account.utils import passthrough_next_redirect_url
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import names
from accounts.forms import AskResetForm, ResetForm
from common.form_keys import is_key_used, use_key
from common.limits import spend


class TakesName:
    """A mixin for views that make an account: once only, and under a name that is still free."""

    request: HttpRequest

    def form_invalid(self, form: Any) -> Any:
        """A repeat finds its own name taken."""
        if is_key_used(self.request):
            return signed_up_already(self.request)
        return super().form_invalid(form)  # type: ignore[misc]

    def form_valid(self, form: Any) -> Any:
        try:
            with transaction.atomic():
                if not use_key(self.request):
                    return signed_up_already(self.request)
                return super().form_valid(form)  # type: ignore[misc]
        except IntegrityError:
            # Someone took the name after the form had checked it.
            form.add_error("username", names.TAKEN)
            return self.form_invalid(form)


def signed_up_already(request: HttpRequest) -> HttpResponse:
    """The first reply was lost, and with it the new account's session."""
    messages.info(request, _("Your account is made, and your games are in it. Sign in to go on."))
    return redirect(passthrough_next_redirect_url(request, reverse("account_login"), "next"))


class SignUp(TakesName, views.SignupView):  # type: ignore[misc]
    pass


class AskReset(views.PasswordResetView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest) -> Any:
        if not settings.MAIL_ENABLED:
            return render(request, "account/no_mail.html")
        return super().dispatch(request)

    def form_valid(self, form: AskResetForm) -> Any:
        spend(self.request, "reset_password", form.cleaned_data["email"].lower())
        return super().form_valid(form)


class Reset(views.PasswordResetFromKeyView):  # type: ignore[misc]
    def logout(self) -> None:
        """Anyone can send a link. Only saving the new password changes who is signed in."""

    def form_valid(self, form: ResetForm) -> Any:
        # allauth asks for a second factor only of someone who is signed out.
        if self.request.user.is_authenticated:
            logout(self.request)
        return super().form_valid(form)
