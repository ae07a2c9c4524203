"""Posting to a web service, at an address that a visitor or an owner has supplied."""

import re
from collections.abc import Iterable, Mapping

import requests
from django.conf import settings
from django.utils.http import is_same_domain

from common.outbox.failures import AddressGone, TryLater, Undeliverable

TIMEOUT_SECONDS = 5
# Stricter than a URL parser, so that no two parsers can disagree about the host.
_ADDRESS = re.compile(r"https://(?P<host>[A-Za-z0-9.-]+(:\d{1,5})?)(/[!-~]*)?", re.ASCII)


def is_allowed(url: str, known_hosts: Iterable[str]) -> bool:
    """Whether it is an HTTPS address on a known host, or on one in `OUTBOX_HOSTS`.

    A host that starts with a dot includes its subdomains. A port other than 443 must be listed.
    """
    address = _ADDRESS.fullmatch(url)
    if not address:
        return False
    host = address["host"].lower().removesuffix(":443")
    return any(is_same_domain(host, allowed) for allowed in [*known_hosts, *settings.OUTBOX_HOSTS])


def post(url: str, body: bytes, headers: Mapping[str, str], known_hosts: Iterable[str]) -> None:
    """Post once, or raise the failure that fits. The reply's body is never read."""
    if not is_allowed(url, known_hosts):
        raise Undeliverable("its host is not allowed")
    try:
        with requests.post(
            url, body, headers=headers, timeout=TIMEOUT_SECONDS, allow_redirects=False, stream=True
        ) as reply:
            status = reply.status_code
    except requests.RequestException as error:
        # The error's text would quote the address, which is a secret.
        raise TryLater(type(error).__name__) from None
    if status in {404, 410}:
        raise AddressGone(f"HTTP {status}")
    if status in {408, 429} or status >= 500:
        raise TryLater(f"HTTP {status}")
    if status >= 300:
        raise Undeliverable(f"HTTP {status}")
