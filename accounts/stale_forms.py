"""What happens to a form whose sender has signed in or out since its page was drawn.

It never acts for someone else. Its sender is led back to its page, where static/js/forms.js puts
back what they typed. The server stores none of that.
"""

from collections.abc import Callable
from typing import Any

from allauth.account.utils import get_next_redirect_url, passthrough_next_redirect_url
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views import csrf
from django_htmx.http import HttpResponseClientRedirect

from accounts.entrance import signed_up_already
from accounts.models import User
from common.form_keys import is_key_used
from common.middleware import is_htmx, render_refusal
from common.refusals import NotAllowed
from common.templatetags.stamps import GUEST, Stamp, read_stamp, senders_of

_WAYS_IN = {
    "account_login",
    "account_signup",
    "mfa_authenticate",
    "mfa_login_webauthn",
    "provider-sign-in",
    "socialaccount_signup",
}
# The last step of each way in that cannot be taken again once it has ended the guest's session.
_LAST_STEPS = {
    ("POST", "account_signup"),
    ("POST", "mfa_authenticate"),
    ("POST", "mfa_login_webauthn"),
    ("POST", "socialaccount_signup"),
    ("GET", "openid_connect_callback"),
}
_WAYS_OUT = {"account_logout", "admin:logout"}
# The fragment that tells the page's script to put back what was typed.
_UNSENT = "#unsent"


class StaleFormMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if _is_page(request) and _has_dead_session(request):
            _offer_sign_in(request)
        return self.get_response(request)

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        if (request.method, _route(request)) in _LAST_STEPS and _has_dead_session(request):
            return _sign_in_afresh(request)
        stamp = _stamp_of(request)
        if stamp and stamp.sender not in senders_of(request):
            return _turn_back(request, stamp)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """Another tab can delete the account while a view is storing something for it."""
        if not isinstance(error, IntegrityError | ObjectDoesNotExist) or not request.user.pk:
            return None
        if User.objects.filter(pk=request.user.pk).exists():
            return None
        request.session.flush()
        return render_refusal(request, NotAllowed(_("This account has just been deleted.")))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Signing in changes the token, so every form that was open in another tab ends up here."""
    if (stamp := _stamp_of(request)) and _is_from_our_page(request):
        if _route(request) in _WAYS_IN and request.user.is_authenticated:
            name = request.user.get_username()
            messages.info(request, _("You are already signed in as %(name)s.") % {"name": name})
            return _go(request, get_next_redirect_url(request) or settings.LOGIN_REDIRECT_URL)
        # A guest with no cookies would only fail again, and needs the page that says why.
        if stamp.sender != GUEST or settings.CSRF_COOKIE_NAME in request.COOKIES:
            return _turn_back(request, stamp)
    return csrf.csrf_failure(request, reason)


def sign_in_again(request: HttpRequest, page: str) -> HttpResponse:
    """The answer to what was meant for an account that is no longer the one signed in."""
    if request.user.is_authenticated:
        message = _("That page was for another account, so nothing was done. You are now %(name)s.")
        return render_refusal(request, NotAllowed(message % {"name": request.user.get_username()}))
    if is_key_used(request):
        messages.info(request, _("That was saved. Sign in again to go on."))
    else:
        messages.warning(request, _("You were signed out, so nothing was done. Sign in to go on."))
    return _go(request, redirect_to_login(page).url)


def _is_page(request: HttpRequest) -> bool:
    return request.method == "GET" and "text/html" in request.headers.get("Accept", "")


def _has_dead_session(request: HttpRequest) -> bool:
    if not request.COOKIES.get(settings.SESSION_COOKIE_NAME):
        return False
    # Finding the user loads the session, which forgets a key that is dead.
    return not request.user.is_authenticated and request.session.session_key is None


def _sign_in_afresh(request: HttpRequest) -> HttpResponse:
    if is_key_used(request):
        return signed_up_already(request)
    if not _is_page(request):  # A page has had the offer already.
        _offer_sign_in(request)
    return _go(request, passthrough_next_redirect_url(request, reverse("account_login"), "next"))


def _offer_sign_in(request: HttpRequest) -> None:
    """A sign-in whose reply was lost has moved the guest's games, and ended their session."""
    offer = _(
        "Your session has ended. If you have an account, your games are in it: "
        '<a href="{link}">sign in</a>.'
    )
    messages.info(request, format_html(offer, link=reverse("account_login")))


def _stamp_of(request: HttpRequest) -> Stamp | None:
    """The API has no stamps, and reads its own body."""
    view = request.resolver_match and request.resolver_match.func
    is_form = request.method == "POST" and not getattr(view, "csrf_exempt", False)
    return read_stamp(request) if is_form else None


def _turn_back(request: HttpRequest, stamp: Stamp) -> HttpResponse:
    if _route(request) in _WAYS_OUT and not request.user.is_authenticated:
        return _go(request, settings.LOGOUT_REDIRECT_URL)
    if stamp.sender not in (GUEST, *senders_of(request)):
        return sign_in_again(request, stamp.page + _UNSENT)
    message = _("You had signed in or out since you opened this page, so your form was not sent.")
    messages.warning(request, message)
    return _go(request, stamp.page + _UNSENT)


def _is_from_our_page(request: HttpRequest) -> bool:
    if "Origin" not in request.headers:
        return settings.CSRF_COOKIE_NAME in request.COOKIES
    here = f"{request.scheme}://{request.get_host()}"
    return request.headers["Origin"] in (here, *settings.CSRF_TRUSTED_ORIGINS)


def _route(request: HttpRequest) -> str:
    return request.resolver_match.view_name if request.resolver_match else ""


def _go(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if is_htmx(request) else HttpResponseRedirect(url)
