"""OpenID Connect's code flow, where allauth's is looser than the specification."""

import hashlib
from functools import cached_property
from typing import Any
from urllib.parse import quote

import jwt
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.models import SocialApp, SocialLogin
from allauth.socialaccount.providers.oauth2.client import OAuth2Client, OAuth2Error
from allauth.socialaccount.providers.oauth2.views import OAuth2Adapter
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from requests import RequestException

PROVIDER_ID = "oidc"
_BASIC, _POST = "client_secret_basic", "client_secret_post"


class CodeFlow(OAuth2Adapter):  # type: ignore[misc]
    """Every failure is an `OAuth2Error` or a `RequestException`, which allauth's callback takes."""

    provider_id = PROVIDER_ID
    # allauth reads this before it is ready for a failure, so discovery fills it in later.
    access_token_url = ""

    @cached_property
    def metadata(self) -> dict[str, Any]:
        address = f"{settings.OIDC_ISSUER}/.well-known/openid-configuration"
        try:
            with get_adapter().get_requests_session() as session:
                reply = session.get(address)
                reply.raise_for_status()
                return _checked(reply.json())
        except RequestException as error:
            raise OAuth2Error(f"{address} could not be read: {error}") from error

    @property
    def authorize_url(self) -> str:
        return str(self.metadata["authorization_endpoint"])

    def get_callback_url(self, request: HttpRequest, app: SocialApp) -> str:
        """A proxy may have rewritten the request's Host header."""
        return settings.PUBLIC_URL + reverse("openid_connect_callback")

    def get_access_token_data(
        self, request: HttpRequest, app: SocialApp, client: OAuth2Client, **options: Any
    ) -> Any:
        """Discovery lists the provider's ways to send the secret, but not this client's one way."""
        client.access_token_url = self.metadata["token_endpoint"]
        offered = self.metadata.get("token_endpoint_auth_methods_supported") or []
        refusals = []
        for method in [each for each in (_BASIC, _POST) if each in offered] or [_BASIC]:
            client.basic_auth = method == _BASIC
            # RFC 6749 has both encoded inside the header.
            client.consumer_key, client.consumer_secret = (
                quote(text, safe="") if client.basic_auth else text
                for text in (app.client_id, app.secret)
            )
            try:
                return super().get_access_token_data(request, app, client, **options)
            except (OAuth2Error, KeyError, TypeError) as error:  # The reply may be anything.
                refusals.append(f"{method}: {error}")
        raise OAuth2Error("; ".join(refusals))

    def parse_token(self, data: dict[str, Any]) -> None:
        """The access token has no use here, because the ID token says all that is needed."""

    def complete_login(
        self, request: HttpRequest, app: SocialApp, token: None, *, response: dict[str, Any]
    ) -> SocialLogin:
        try:
            # It came straight from the token endpoint, so TLS stands in for its signature.
            claims = jwt.decode(
                response.get("id_token", ""),
                issuer=self.metadata["issuer"],
                audience=app.client_id,
                options={
                    "verify_signature": False,
                    "verify_iss": True,
                    "verify_aud": True,
                    "verify_exp": True,
                    "require": ["iss", "aud", "exp", "sub"],
                },
            )
        except jwt.PyJWTError as error:
            raise OAuth2Error(f"Its ID token is missing or not valid: {error}") from error
        login = self.get_provider().sociallogin_from_response(request, claims)
        if isinstance(claims.get("auth_time"), int | float):
            login.state["auth_time"] = claims["auth_time"]
        return login


class Provider(OpenIDConnectProvider):  # type: ignore[misc]
    """A person is their issuer and subject. An email is neither kept nor matched."""

    def get_oauth2_adapter(self, request: HttpRequest) -> CodeFlow:
        return CodeFlow(request)

    def extract_uid(self, data: dict[str, Any]) -> str:
        """Another provider may give the same subject to someone else."""
        return hashlib.sha256(f"{settings.OIDC_ISSUER} {data['sub']}".encode()).hexdigest()

    def extract_extra_data(self, data: dict[str, Any]) -> dict[str, str]:
        return {"issuer": settings.OIDC_ISSUER, "subject": str(data["sub"])}

    def extract_common_fields(self, data: dict[str, Any]) -> dict[str, str]:
        """A suggestion for the name that a newcomer chooses."""
        return {"username": str(data.get("preferred_username") or "")}

    def extract_email_addresses(self, data: dict[str, Any]) -> list[Any]:
        return []


def _checked(metadata: Any) -> dict[str, Any]:
    issuer = metadata.get("issuer") if isinstance(metadata, dict) else None
    if not isinstance(issuer, str):
        raise OAuth2Error("What answers at OIDC_ISSUER is not an OpenID Connect provider.")
    if "{tenantid}" in issuer:
        raise OAuth2Error(
            f"OIDC_ISSUER serves many tenants. Set it to one tenant's address: {issuer}, "
            "with that tenant's id filled in."
        )
    if issuer.rstrip("/") != settings.OIDC_ISSUER:
        raise OAuth2Error(f"It calls itself {issuer}, but OIDC_ISSUER is {settings.OIDC_ISSUER}.")
    # Only a provider on this machine may have an http address.
    schemes = ("https://", f"{issuer.partition(':')[0]}://")
    for name in ("authorization_endpoint", "token_endpoint"):
        if not str(metadata.get(name)).startswith(schemes):
            raise OAuth2Error(f"It publishes no https address as its {name}.")
    return dict(metadata)
