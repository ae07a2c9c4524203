"""Links and addresses, for any page."""

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.http import urlencode

register = template.Library()


@register.filter
def public_url(path: str) -> str:
    return f"{settings.PUBLIC_URL}{path}"


@register.simple_tag
def url_around(route: str, *args: object) -> dict[str, str]:
    """The address `before` and `after` a route's last argument, which a long list fills in.

    Reversing the route for every row would take most of the page's time.
    """
    before, _zero, after = reverse(route, args=[*args, 0]).rpartition("0")
    return {"before": before, "after": after}


@register.inclusion_tag("site/_nav_link.html", takes_context=True)
def nav_link(
    context: template.Context,
    url_name: str,
    text: str,
    icon_name: str = "",
    come_back: bool = False,
) -> dict[str, object]:
    """A link that knows whether it is the page's `route`, and with `come_back` returns there."""
    url, is_here = reverse(url_name), url_name == context.get("route")
    path = getattr(context.get("request"), "path", "")
    if come_back and path not in ("", "/") and not path.startswith("/accounts/"):
        url += "?" + urlencode({"next": path})
    return {"url": url, "is_here": is_here, "icon_name": icon_name, "text": text}
