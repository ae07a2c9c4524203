"""Tells apart the ways in which Postgres can fail a request that was not at fault."""

from enum import Enum

from django.db import InterfaceError, NotSupportedError, OperationalError


class Outage(Enum):
    """Each value is how the log puts it."""

    AWAY = "Postgres is away"
    FULL = "The database's disk is full"
    BUSY = "A lock was held for too long"
    ALTERED = "A table was altered under a prepared statement"


# The start of Postgres's error code. 53 is a lack of memory or connections, and 57P a shutdown.
_CODES = {
    "53100": Outage.FULL,
    "55P03": Outage.BUSY,
    "40P01": Outage.BUSY,
    "08": Outage.AWAY,
    "53": Outage.AWAY,
    "57P": Outage.AWAY,
}


def outage_behind(error: BaseException | None) -> Outage | None:
    if isinstance(error, NotSupportedError):
        # The code is shared with real faults, and the message may be in any language.
        source = getattr(getattr(error.__cause__, "diag", None), "source_function", None)
        return Outage.ALTERED if source == "RevalidateCachedQuery" else None
    if not isinstance(error, OperationalError | InterfaceError):
        return None
    code: str | None = getattr(error.__cause__, "sqlstate", None)
    if code is None:
        return Outage.AWAY
    return next((outage for start, outage in _CODES.items() if code.startswith(start)), None)
