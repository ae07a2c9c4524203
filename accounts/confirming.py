"""Finding someone signed in is not enough to change how they sign in."""

import math
import time
from functools import wraps
from typing import Any, TypeVar, cast

from allauth.account.utils import get_next_redirect_url
from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.forms import ConfirmForm
from accounts.models import User
from common.limits import View, spend

Form = TypeVar("Form", bound=ConfirmForm)

_KEY = "confirmed_at"
# Long enough to install an authenticator app.
_CONFIRMED_SECONDS = 15 * 60


def mark_confirmed(request: HttpRequest) -> None:
    """Note that the user has just signed in, given their password or used the provider."""
    request.session[_KEY] = min(time.time(), vars(request).get(_KEY, math.inf))


def backdate_sign_in(request: HttpRequest, proved_at: float) -> None:
    """A provider vouches for someone who may have last given it their password weeks ago."""
    vars(request)[_KEY] = proved_at


def require_confirmed(request: HttpRequest) -> None:
    if time.time() - request.session.get(_KEY, 0) > _CONFIRMED_SECONDS:
        raise ImmediateHttpResponse(redirect_to_login(request.get_full_path(), "account-confirm"))


def confirmed(view: View) -> View:
    @wraps(view)
    def checked(request: HttpRequest, **address: Any) -> HttpResponse:
        require_confirmed(request)
        return view(request, **address)

    return never_cache(login_required(checked))


def confirm_form(request: HttpRequest, form: type[Form]) -> Form:
    """A form that asks for the password. An account with none confirms beforehand."""
    user = cast(User, request.user)
    if not user.has_usable_password():
        require_confirmed(request)
    if request.method != "POST":
        return form(user)
    spend(request, "confirm_password", user)
    return form(user, request.POST)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def confirm(request: HttpRequest) -> HttpResponse:
    page = get_next_redirect_url(request) or reverse("account-settings")
    has_password = cast(User, request.user).has_usable_password()
    form = confirm_form(request, ConfirmForm) if has_password else None
    if form and form.is_valid():
        mark_confirmed(request)
        return HttpResponseRedirect(page)
    context = {"form": form, "page": page, "sign_in": redirect_to_login(page).url}
    return render(request, "account/confirm.html", context)
