from django import template
from django.conf import settings

from accounts.credentials import factors_of
from accounts.models import User
from accounts.provider.adapter import links_of

register = template.Library()


@register.simple_tag
def provider_name() -> str:
    """Empty if the site has no OpenID Connect provider."""
    return settings.OIDC_NAME if settings.OIDC_ISSUER else ""


@register.filter
def is_linked(user: User) -> bool:
    return links_of(user).exists()


@register.filter
def has_factor(user: User) -> bool:
    return factors_of(user).exists()
