"""`SECRET_KEY` signs what is new. The keys before it still vouch for what they signed."""

from django.conf import settings
from django.utils.crypto import salted_hmac


def secret_keys() -> list[str]:
    """The present key first."""
    return [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]


def short_signatures(purpose: str, text: str) -> list[str]:
    """One under each key. Give out the first, and accept any."""
    signed = (salted_hmac(purpose, text, key, algorithm="sha256") for key in secret_keys())
    return [each.hexdigest()[:16] for each in signed]
