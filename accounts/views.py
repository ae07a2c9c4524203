"""An account's email, password and API tokens."""

from typing import cast

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts import credentials
from accounts.confirming import confirm_form
from accounts.forms import EmailForm, PasswordForm
from accounts.models import User
from common.form_keys import use_key
from common.limits import spend
from common.refusals import Illegal

form_page = require_http_methods(["GET", "HEAD", "POST"])


@form_page
@login_required
def change_email(request: HttpRequest) -> HttpResponse:
    form = confirm_form(request, EmailForm)
    if form.is_valid():
        credentials.set_email(form.user, form.cleaned_data["email"])
        messages.success(
            request, _("Your email is saved.") if form.user.email else _("Your email is removed.")
        )
        return redirect("account-settings")
    form.initial = {"email": form.user.email}
    return render(request, "account/change_email.html", {"form": form})


@form_page
@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    form = confirm_form(request, PasswordForm)
    if form.is_valid():
        with transaction.atomic():
            # The session changes too, so only this can tell a repeat that the first was done.
            use_key(request)
            credentials.set_password(form.user, form.cleaned_data["new_password"])
        update_session_auth_hash(request, form.user)
        messages.success(request, _("Your password is changed."))
        return redirect("account-settings")
    return render(request, "account/change_password.html", {"form": form})


@form_page
@never_cache
@login_required
def tokens(request: HttpRequest) -> HttpResponse:
    """A new token is shown in this reply alone: a redirect would have to store it readably."""
    created = None
    if request.method == "POST":
        spend(request, "token")
        try:
            with transaction.atomic():
                if not use_key(request):
                    raise Illegal(_("That token is made already, and is shown only once."))
                created = credentials.create_token(_user(request))
        except Illegal as refusal:
            messages.error(request, str(refusal))
    context = {"created": created, "tokens": credentials.tokens_of(_user(request))}
    return render(request, "account/tokens.html", context)


@require_POST
@login_required
def revoke_token(request: HttpRequest, key: str) -> HttpResponse:
    credentials.tokens_of(_user(request)).filter(token_key=key).delete()
    messages.success(request, _("That token no longer works."))
    return redirect("account-tokens")


def _user(request: HttpRequest) -> User:
    return cast(User, request.user)
