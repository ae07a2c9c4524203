"""An app's secret and the seed of the recovery codes are stored encrypted, even in a session.

A group's webhook address uses the same cipher.
"""

import base64
from contextlib import suppress

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from django.contrib.sessions.backends.base import SessionBase
from django.utils.crypto import salted_hmac

from common.secret_keys import secret_keys


def cipher() -> MultiFernet:
    # Stored secrets depend on these two words.
    keys = (salted_hmac("second factors", "key", key, algorithm="sha256") for key in secret_keys())
    return MultiFernet([Fernet(base64.urlsafe_b64encode(key.digest())) for key in keys])


def read_pending(session: SessionBase, name: str) -> str | None:
    """A secret that a page has shown, and that waits in the session for that page's form."""
    with suppress(KeyError, InvalidToken):
        return cipher().decrypt(session[name]).decode()
    return None


def keep_pending(session: SessionBase, name: str, fresh: str) -> str:
    """The secret that waits already, or else this fresh one. A reload must show the same."""
    if pending := read_pending(session, name):
        return pending
    session[name] = cipher().encrypt(fresh.encode()).decode()
    return fresh
