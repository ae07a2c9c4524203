"""Each process's copy of the identity.

A request only ever reads the copy, so the site's name costs it no query, and an error page has it
while Postgres is away. A thread in each web process keeps the copy fresh.
"""

import threading
import time
from contextlib import suppress

from django.db import Error, connection

from accordion_site.owner.models import Identity
from common.site_name import set_site_name

REFRESH_SECONDS = 5

_copy = Identity(pk=1)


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
    """The first reading is made here and now, so that the first page already has it."""
    _refresh_if_possible()
    threading.Thread(target=_refresh_for_ever, name="identity", daemon=True).start()


def _refresh_for_ever() -> None:
    while True:
        time.sleep(REFRESH_SECONDS)
        _refresh_if_possible()


def _refresh_if_possible() -> None:
    # Requests and health checks already say so when Postgres is away.
    with suppress(Error):
        try:
            refresh_identity()
        finally:
            connection.close()
