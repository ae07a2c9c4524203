from django.db import InterfaceError, OperationalError

# Postgres's codes for a lost connection, a full disk or too many clients, and a shutdown.
_AWAY = ("08", "53", "57P")


def is_outage(error: BaseException | None) -> bool:
    """Whether Postgres is away, rather than refusing one statement, as in a deadlock."""
    if not isinstance(error, OperationalError | InterfaceError):
        return False
    code: str | None = getattr(error.__cause__, "sqlstate", None)
    return code is None or code.startswith(_AWAY)
