"""Each process's copy of the identity.

Pages read the copy, so the site's name costs them no query, and an error page has it while Postgres
is away. A request that finds the copy a few seconds old reads it again first.
"""

import math
import time
from contextlib import suppress
from typing import Any

from django.core.signals import request_started
from django.db import Error

from accordion_site.owner.models import Identity
from common.site_name import set_site_name

REFRESH_SECONDS = 5

_copy = Identity(pk=1)
_checked_at = -math.inf


def current_identity() -> Identity:
    """Shared between threads, so never change it."""
    return _copy


def remember_identity(identity: Identity) -> None:
    global _copy
    _copy = identity
    set_site_name(identity.site_name)


def refresh_identity() -> Identity:
    remember_identity(Identity.objects.defer("icon_192", "icon_512").first() or Identity(pk=1))
    return _copy


def keep_identity_fresh() -> None:
    """For the web server. It reads the identity now, so that even its first error page has it."""
    _refresh_if_old()
    request_started.connect(_refresh_if_old)


def _refresh_if_old(**kwargs: Any) -> None:
    global _checked_at
    if time.monotonic() - _checked_at >= REFRESH_SECONDS:
        _checked_at = time.monotonic()
        # Requests and health checks already say so when Postgres is away.
        with suppress(Error):
            refresh_identity()
