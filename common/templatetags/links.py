"""Links and addresses, for any page."""

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlencode

from common.addresses import shareable_url

register = template.Library()


@register.filter
def public_url(path: str) -> str:
    return f"{settings.PUBLIC_URL}{path}"


@register.filter
def shareable(path: str, request: HttpRequest) -> str:
    return shareable_url(request, path)


@register.simple_tag
def url_around(route: str, *args: object) -> dict[str, str]:
    """The address `before` and `after` a route's last argument, which a long list fills in.

    Reversing the route for every row would take most of the page's time.
    """
    before, _zero, after = reverse(route, args=[*args, 0]).rpartition("0")
    return {"before": before, "after": after}


@register.filter
def sign_in_url(path: str) -> str:
    """The sign-in page, which afterwards returns to `path`."""
    url = reverse("account_login")
    if path in ("", "/") or path.startswith("/accounts/"):
        return url
    return f"{url}?{urlencode({'next': path})}"
