import logging
import time
from typing import Any, NoReturn

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialLogin
from allauth.socialaccount.providers.base import AuthError, AuthProcess
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.confirming import backdate_sign_in, mark_confirmed
from accounts.models import User
from accounts.provider.protocol import PROVIDER_ID

logger = logging.getLogger(__name__)

# Nothing from the profile is kept, but Google's docs ask for it or the email beside `openid`.
SCOPE = ["openid", "profile"]
# A sign-in there that was asked for afresh may seem this old, if its clock is behind.
FRESH_SECONDS = 5 * 60


def links_of(user: User) -> QuerySet[SocialAccount]:
    """A link to a provider that the site had before signs nobody in."""
    links: QuerySet[SocialAccount] = SocialAccount.objects.filter(user=user)
    return links.filter(extra_data__issuer=settings.OIDC_ISSUER)


class Adapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def list_apps(
        self, request: HttpRequest, provider: str | None = None, client_id: str | None = None
    ) -> list[SocialApp]:
        """Only the environment names a provider, never a row in the database."""
        app = SocialApp(
            provider="openid_connect",
            provider_id=PROVIDER_ID,
            name=settings.OIDC_NAME,
            client_id=settings.OIDC_CLIENT_ID,
            secret=settings.OIDC_CLIENT_SECRET,
            settings={"scope": SCOPE, "oauth_pkce_enabled": True},
        )
        return [app] if settings.OIDC_ISSUER else []

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        """A trip that neither signs in nor links was made to confirm who is signed in."""
        state = sociallogin.state
        if state.get("process") != AuthProcess.REDIRECT:
            if "auth_time" in state:
                backdate_sign_in(request, state["auth_time"])
            return
        if not sociallogin.is_existing or sociallogin.user != request.user:
            message = _("That is not the %(provider)s account that is linked to yours.")
            _turn_back(request, message, state)
        if state.get("auth_time", 0) < time.time() - FRESH_SECONDS:
            _log(f"Asked for a fresh sign-in, it gave the auth_time {state.get('auth_time')}.")
            message = _(
                "%(provider)s did not ask you to sign in again, so that does not confirm it is you."
            )
            _turn_back(request, message, state)
        mark_confirmed(request)

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: Any,
        error: str | None = None,
        exception: Exception | None = None,
        extra_context: dict[str, Any] | None = None,
    ) -> NoReturn:
        state = (extra_context or {}).get("state")
        if exception:
            _log(str(exception))
        elif state is None:
            _log("A browser came back late, twice, or from a host name other than PUBLIC_URL's.")
        elif error != AuthError.CANCELLED:
            _log(f"It answered {request.GET.get('error')}: {request.GET.get('error_description')}")
        if state is None and request.user.is_authenticated and links_of(request.user):
            # Back has repeated a trip that went through.
            raise ImmediateHttpResponse(redirect(settings.LOGIN_REDIRECT_URL))
        _turn_back(request, _("Signing in with %(provider)s did not go through."), state or {})


def _log(cause: str) -> None:
    logger.warning("Signing in through the OpenID Connect provider failed: %.600r", cause)


def _turn_back(request: HttpRequest, message: str, state: dict[str, Any]) -> NoReturn:
    messages.error(request, message % {"provider": settings.OIDC_NAME})
    page = state.get("next")
    if request.user.is_authenticated:
        raise ImmediateHttpResponse(HttpResponseRedirect(page or reverse("account-settings")))
    raise ImmediateHttpResponse(redirect_to_login(page) if page else redirect("account_login"))
