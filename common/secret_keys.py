"""`SECRET_KEY` signs what is new. The keys before it still vouch for what they signed."""

from django.conf import settings


def secret_keys() -> list[str]:
    """The present key first."""
    return [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]
