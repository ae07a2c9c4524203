"""Moves what is stored under one of `SECRET_KEY_FALLBACKS` to `SECRET_KEY`."""

from allauth.mfa.models import Authenticator
from cryptography.fernet import InvalidToken
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from accounts.factors.encryption import cipher
from accounts.models import User
from accounts.sessions import SessionStore

_ENCRYPTED = {Authenticator.Type.TOTP: "secret", Authenticator.Type.RECOVERY_CODES: "seed"}


def rekey_factors() -> int:
    """Returns how many no key could read."""
    unreadable, factors = 0, Authenticator.objects.filter(type__in=_ENCRYPTED)
    for pk in factors.values_list("pk", flat=True):
        with transaction.atomic():
            for factor in factors.filter(pk=pk).select_for_update():
                name = _ENCRYPTED[factor.type]
                try:
                    factor.data[name] = cipher().rotate(factor.data[name]).decode()
                except InvalidToken:
                    unreadable += 1
                else:
                    factor.save(update_fields=["data"])
    return unreadable


def rekey_sessions() -> None:
    store = SessionStore()
    for session in Session.objects.filter(expire_date__gt=timezone.now()).iterator():
        if not (data := store.decode(session.session_data)):
            continue
        user = SESSION_KEY in data and User.objects.filter(pk=data[SESSION_KEY]).first()
        if user and data.get(HASH_SESSION_KEY) in list(user.get_session_auth_fallback_hash()):
            data[HASH_SESSION_KEY] = user.get_session_auth_hash()
        # A session that a request has saved meanwhile is under the present key already.
        unchanged = Session.objects.filter(pk=session.pk, session_data=session.session_data)
        unchanged.update(session_data=store.encode(data))
