"""Links that are meant for another device."""

import ipaddress
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def shareable_url(request: HttpRequest, path: str) -> str:
    """`PUBLIC_URL` and the path, unless that is loopback and the site answers on a network too."""
    public = urlsplit(settings.PUBLIC_URL)
    if _is_loopback(public.hostname):
        if not _is_loopback(urlsplit(f"//{request.get_host()}").hostname):
            return request.build_absolute_uri(path)
        # `up --host 0.0.0.0` lists the machine's own addresses here.
        for host in settings.ALLOWED_HOSTS:
            if (address := _address(host)) and not (address.is_loopback or address.is_link_local):
                return f"{public.scheme}://{host}:{public.port or 80}{path}"
    return f"{settings.PUBLIC_URL}{path}"


def _is_loopback(host: str | None) -> bool:
    address = _address(host or "")
    return address.is_loopback or address.is_unspecified if address else host == "localhost"


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
