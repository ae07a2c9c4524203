"""Whether the database has room to write."""

import shutil

from django.conf import settings
from django.core.cache import caches

# Postgres adds to its log 16 MB at a time, and stops if it cannot.
RESERVE_BYTES = 64 * 1024 * 1024
REMEMBER_SECONDS = 60
_KEY = "full-disk"


def record_full_disk() -> None:
    """The only sign that a server elsewhere gives: a trial write may still fit in an old page."""
    caches["fast"].set(_KEY, True, REMEMBER_SECONDS)


def has_room() -> bool:
    own = settings.OWN_DATABASE_FOLDER
    if own and own.exists() and shutil.disk_usage(own).free < RESERVE_BYTES:
        return False
    return not caches["fast"].get(_KEY)
