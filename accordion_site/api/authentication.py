from drf_spectacular.authentication import SessionScheme
from drf_spectacular.contrib.knox_auth_token import KnoxTokenScheme
from knox import auth as knox
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.request import Request

from accounts.models import User


class TokenAuthentication(knox.TokenAuthentication):  # type: ignore[misc]
    def authenticate(self, request: Request) -> tuple[User, object] | None:
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() not in ("bearer", "token"):
            return None
        # knox would fail on bytes that are not text.
        if not token.strip().isalnum():
            raise AuthenticationFailed("Invalid token.")
        user, auth = self.authenticate_credentials(token.strip().encode())
        return user, auth


class SessionAuthentication(authentication.SessionAuthentication):
    """DRF checks CSRF only for accounts, but a guest's session owns games too."""

    def authenticate(self, request: Request) -> tuple[User, None] | None:
        try:
            self.enforce_csrf(request)
        except PermissionDenied as error:
            raise PermissionDenied(
                f"{error.detail} Send an API token, or get a daily and send its csrftoken cookie"
                " back, with its value in X-CSRFToken.",
                code="csrf",
            ) from None
        user = request._request.user
        return (user, None) if user.is_authenticated else None


class TokenDescription(KnoxTokenScheme):  # type: ignore[no-untyped-call]
    target_class = f"{__name__}.TokenAuthentication"
    name = "token"


class SessionDescription(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = f"{__name__}.SessionAuthentication"
    name = "session"
