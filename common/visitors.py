"""Who sent a request, as far as its session and its connection tell."""

from ipaddress import IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

GUEST_KEY = "guest"
"""Where a session keeps the id of its guest."""
# What one home gets.
_IPV6_PREFIX = 64


def visitor_key(request: HttpRequest) -> str:
    """Names the account or the guest. It is empty for someone of whom nothing is stored."""
    if request.user.is_authenticated:
        return f"user-{request.user.pk}"
    return f"guest-{guest_id}" if (guest_id := request.session.get(GUEST_KEY)) else ""


def client_address(request: HttpRequest) -> str:
    """Who connected to our outermost proxy, with IPv6 cut to the network that one home gets.

    Each proxy appends its peer to X-Forwarded-For. Whatever stands before that, the client wrote.
    """
    peer: str = request.META.get("REMOTE_ADDR", "")
    hops = [*request.META.get("HTTP_X_FORWARDED_FOR", "").split(","), peer]
    return _network(hops[-1 - settings.TRUSTED_PROXIES :][0]) or _network(peer) or peer


def _network(text: str) -> str | None:
    # Some proxies add the client's port.
    host, port = split_domain_port(text.strip())
    try:
        address = ip_address(host.strip("[]") if port else text.strip())
    except ValueError:
        return None
    if not isinstance(address, IPv6Address):
        return str(address)
    network = IPv6Network((int(address), _IPV6_PREFIX), strict=False)
    return str(address.ipv4_mapped or network.network_address)
