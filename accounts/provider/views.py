from functools import wraps
from typing import Any, cast

from allauth.account.utils import get_next_redirect_url
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.providers.base import AuthProcess
from allauth.socialaccount.providers.oauth2.client import OAuth2Error
from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView
from allauth.socialaccount.views import SignupView
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from accounts.confirming import confirmed
from accounts.entrance import TakesName
from accounts.models import User
from accounts.provider.adapter import links_of
from accounts.provider.protocol import PROVIDER_ID, CodeFlow
from common.limits import View, spend
from common.refusals import Illegal


def if_offered(view: View) -> View:
    @wraps(view)
    def checked(request: HttpRequest, **address: Any) -> HttpResponse:
        if not settings.OIDC_ISSUER:
            raise Http404
        return view(request, **address)

    return never_cache(checked)


class ChooseName(TakesName, SignupView):  # type: ignore[misc]
    pass


@require_POST
def sign_in(request: HttpRequest) -> HttpResponse:
    # With any `max_age` the provider must say when it last checked who this is.
    return _leave(request, AuthProcess.LOGIN, max_age=str(settings.SESSION_COOKIE_AGE))


@require_POST
@login_required
def confirm(request: HttpRequest) -> HttpResponse:
    return _leave(request, AuthProcess.REDIRECT, prompt="login", max_age="0")


@require_GET
def callback(request: HttpRequest) -> HttpResponse:
    return cast(HttpResponse, OAuth2CallbackView.adapter_view(CodeFlow)(request))


@require_http_methods(["GET", "HEAD", "POST"])
@confirmed
def link(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    links = links_of(user)
    if "unlink" in request.POST:
        if not user.has_usable_password():
            raise Illegal(_("Choose a password first, so that you can still sign in."))
        links.delete()
        message = _("%(provider)s no longer signs you in.")
        messages.success(request, message % {"provider": settings.OIDC_NAME})
        return redirect("account-settings")
    if request.method == "POST" and not links:
        return _leave(request, AuthProcess.CONNECT)
    return render(request, "socialaccount/connections.html")


def _leave(request: HttpRequest, process: str, **asked: str) -> HttpResponse:
    """A page that moves on by itself: the CSP lets no form be redirected to another site."""
    spend(request, "login")
    adapter, page = get_adapter(), get_next_redirect_url(request)
    provider = adapter.get_provider(request, PROVIDER_ID)
    try:
        url = provider.redirect(request, process, page, auth_params=asked).url
    except OAuth2Error as error:
        context = {"state": {"next": page}}
        adapter.on_authentication_error(request, provider, exception=error, extra_context=context)
    response = render(request, "socialaccount/leaving.html", {"url": url})
    response["Refresh"] = f"0; url={url}"
    return response
