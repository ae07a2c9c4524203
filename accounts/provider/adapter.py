import hashlib
import logging
from typing import Any, NoReturn

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialLogin
from allauth.socialaccount.providers.base import AuthProcess
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.confirming import mark_confirmed
from accounts.models import User

logger = logging.getLogger(__name__)

PROVIDER_ID = "oidc"
# Nothing from the profile is kept, but Google's docs ask for it or the email beside `openid`.
SCOPE = ["openid", "profile"]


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
            settings={
                "server_url": settings.OIDC_ISSUER,
                "scope": SCOPE,
                "oauth_pkce_enabled": True,
            },
        )
        return [app] if settings.OIDC_ISSUER else []

    def populate_user(self, request: HttpRequest, sociallogin: SocialLogin, data: Any) -> Any:
        """A person is their issuer and subject. An email is neither kept nor matched."""
        link, issuer = sociallogin.account, settings.OIDC_ISSUER
        link.extra_data = {"issuer": issuer, "subject": link.uid}
        # Another provider may give the same subject to someone else.
        link.uid = hashlib.sha256(f"{issuer} {link.uid}".encode()).hexdigest()
        sociallogin.email_addresses = []
        return sociallogin.user

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        """A trip that neither signs in nor links was made to confirm who is signed in."""
        if sociallogin.state.get("process") != AuthProcess.REDIRECT:
            return
        if not sociallogin.is_existing or sociallogin.user != request.user:
            message = _("That is not the %(provider)s account that is linked to yours.")
            _turn_back(request, message, sociallogin.state)
        mark_confirmed(request)

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: Any,
        error: str | None = None,
        exception: Exception | None = None,
        extra_context: dict[str, Any] | None = None,
    ) -> NoReturn:
        if exception:
            logger.warning("The OpenID Connect provider failed: %.300r", exception)
        message = _("Signing in with %(provider)s did not go through. Nothing has changed.")
        _turn_back(request, message, (extra_context or {}).get("state") or {})


def _turn_back(request: HttpRequest, message: str, state: dict[str, Any]) -> NoReturn:
    messages.error(request, message % {"provider": settings.OIDC_NAME})
    page = state.get("next")
    if request.user.is_authenticated:
        raise ImmediateHttpResponse(HttpResponseRedirect(page or reverse("account-settings")))
    raise ImmediateHttpResponse(redirect_to_login(page) if page else redirect("account_login"))
