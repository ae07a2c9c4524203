"""A player's own settings. Guests have the first page, their data and its deletion."""

from itertools import chain, islice
from typing import cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accordion_site.submissions.senders import sign_in_again
from accordion_site.submissions.stamps import GUEST, STAMP_FIELD, sender_of
from accounts import credentials, privacy
from accounts.confirming import confirm_form
from accounts.forms import ConfirmForm, EmailForm, PasswordForm
from accounts.models import User
from common.limits import spend
from common.refusals import Illegal
from game.play.players import find_player, forget_player

form_page = require_http_methods(["GET", "HEAD", "POST"])
# A download of fewer pieces, about one for each game, is sent whole.
_STREAMED_FROM = 200


@require_safe
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "account/guest.html", {"player": find_player(request)})
    context = {
        "tokens": credentials.tokens_of(_user(request)).count(),
        "mail_enabled": settings.MAIL_ENABLED,
    }
    return render(request, "account/settings.html", context)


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


@require_safe
@never_cache
def download(request: HttpRequest) -> HttpResponseBase:
    if request.GET.get(STAMP_FIELD, GUEST) not in (GUEST, sender_of(request)):
        return sign_in_again(request, reverse("account-settings"))
    user, player = _user(request) if request.user.is_authenticated else None, find_player(request)
    if not user and not player:
        return _nothing_kept(request)
    spend(request, "export")
    pieces = privacy.export(user, player)
    first = list(islice(pieces, _STREAMED_FROM))
    kind = HttpResponse if len(first) < _STREAMED_FROM else StreamingHttpResponse
    response = kind(chain(first, pieces), content_type="application/json")
    response["Content-Disposition"] = 'attachment; filename="accordion-data.json"'
    return response


@form_page
def delete(request: HttpRequest) -> HttpResponse:
    form = confirm_form(request, ConfirmForm) if request.user.is_authenticated else None
    if request.method != "POST" or (form and not form.is_valid()):
        return render(request, "account/delete.html", {"form": form})
    if form:
        privacy.delete_account(form.user)
    elif "password" in request.POST:
        return sign_in_again(request, request.path)
    elif guest := find_player(request):
        privacy.delete_guest(guest)
    else:
        return _nothing_kept(request)
    logout(request)
    forget_player(request)
    messages.success(request, _("Everything that we kept about you is deleted."))
    return redirect("account-settings")


@require_safe
def privacy_page(request: HttpRequest) -> HttpResponse:
    return render(request, "account/privacy.html")


def _nothing_kept(request: HttpRequest) -> HttpResponse:
    messages.info(request, _("This browser has no data here. If you have an account, sign in."))
    return redirect("account-settings")


def _user(request: HttpRequest) -> User:
    return cast(User, request.user)
