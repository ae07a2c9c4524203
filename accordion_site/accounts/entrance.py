"""allauth's pages for coming in, where they need more than a template."""

from typing import Any

from allauth.account import views
from django.conf import settings
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accordion_site.accounts import names
from accordion_site.accounts.forms import SignUpForm


class SignUp(views.SignupView):  # type: ignore[misc]
    def form_valid(self, form: SignUpForm) -> Any:
        try:
            with transaction.atomic():
                return super().form_valid(form)
        except IntegrityError:
            # Someone took the name after the form had checked it.
            form.add_error("username", names.TAKEN)
            return self.form_invalid(form)


def ask_reset(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_ENABLED:
        return render(request, "account/no_mail.html")
    response: HttpResponse = views.password_reset(request)
    return response
