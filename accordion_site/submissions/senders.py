"""A form acts only for whom it was made. Otherwise its sender gets their page and words back."""

from collections.abc import Callable
from typing import Any

from allauth.account.utils import get_next_redirect_url
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import get_user_model
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _
from django.views import csrf
from django_htmx.http import HttpResponseClientRedirect

from accordion_site.submissions.drafts import keep_draft, show_draft
from accordion_site.submissions.scope import is_form
from accordion_site.submissions.stamps import GUEST, Stamp, read_stamp, sender_of
from common.middleware import is_htmx, render_refusal
from common.refusals import NotAllowed

_WAYS_IN = {
    "account_login",
    "account_signup",
    "mfa_authenticate",
    "mfa_login_webauthn",
    "provider-sign-in",
    "socialaccount_signup",
}
_WAYS_OUT = {"account_logout", "admin:logout"}


class SenderMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        show_draft(request, response)
        return response

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        stamp = read_stamp(request) if is_form(request) else None
        return _turn_back(request, stamp) if stamp and stamp.sender != sender_of(request) else None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """Another tab can delete the account while a view is storing something for it."""
        if not isinstance(error, IntegrityError | ObjectDoesNotExist) or not request.user.pk:
            return None
        if get_user_model().objects.filter(pk=request.user.pk).exists():
            return None
        request.session.flush()
        return render_refusal(request, NotAllowed(_("This account has just been deleted.")))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Signing in changes the token, so every form that was open in another tab ends up here."""
    if is_form(request) and _is_from_our_page(request):
        if _route(request) in _WAYS_IN and request.user.is_authenticated:
            name = request.user.get_username()
            messages.info(request, _("You are already signed in as %(name)s.") % {"name": name})
            return _go(request, get_next_redirect_url(request) or settings.LOGIN_REDIRECT_URL)
        stamp = read_stamp(request)
        # A guest with no cookies would only fail again, and needs the page that says why.
        if stamp and (stamp.sender != GUEST or settings.CSRF_COOKIE_NAME in request.COOKIES):
            return _turn_back(request, stamp)
    return csrf.csrf_failure(request, reason)


def sign_in_again(request: HttpRequest, page: str) -> HttpResponse:
    """The answer to what was meant for an account that is no longer the one signed in."""
    if request.user.is_authenticated:
        message = _("That page was for another account, so nothing was done. You are now %(name)s.")
        return render_refusal(request, NotAllowed(message % {"name": request.user.get_username()}))
    messages.warning(request, _("You were signed out, so nothing was done. Sign in to go on."))
    return _go(request, redirect_to_login(page).url)


def _turn_back(request: HttpRequest, stamp: Stamp) -> HttpResponse:
    if _route(request) in _WAYS_OUT and not request.user.is_authenticated:
        return _go(request, settings.LOGOUT_REDIRECT_URL)
    if stamp.sender in (GUEST, sender_of(request)):
        keep_draft(request, sender_of(request), stamp.page)
        return _go(request, stamp.page)
    if not request.user.is_authenticated:
        keep_draft(request, stamp.sender, stamp.page)
    return sign_in_again(request, stamp.page)


def _is_from_our_page(request: HttpRequest) -> bool:
    """Another site must not be able to put words into someone's form."""
    if "Origin" not in request.headers:
        return settings.CSRF_COOKIE_NAME in request.COOKIES
    here = f"{request.scheme}://{request.get_host()}"
    return request.headers["Origin"] in (here, *settings.CSRF_TRUSTED_ORIGINS)


def _route(request: HttpRequest) -> str:
    return request.resolver_match.view_name if request.resolver_match else ""


def _go(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if is_htmx(request) else HttpResponseRedirect(url)
