"""Django's database sessions and allauth's sign-in, with the two reads that every request makes."""

from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User
from common.lookups import Lookup

_session = Lookup(Session, ["session_key"])
_user = Lookup(User, ["pk"], ["player"])


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        # A cookie can hold anything, and Postgres cannot be asked about a NUL.
        key = self.session_key or ""
        stored = _session(key) if key.isalnum() and key.isascii() else None
        if stored and stored.expire_date > timezone.now():
            return self.decode(stored.session_data)
        self._session_key = None
        return {}

    def exists(self, session_key: str) -> bool:
        return _session(session_key) is not None


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        user = _user(user_id)
        return user if user and self.user_can_authenticate(user) else None
