"""How a web process uses Postgres. Workers and commands keep nobody waiting, and may wait."""

import math
import threading
import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.signals import request_started
from django.db import DEFAULT_DB_ALIAS, NotSupportedError, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from psycopg.pq import TransactionStatus

from accordion_site.stack.outage import Outage, outage_behind

LOCK_TIMEOUT = "lock_timeout = '2s'"
BUSY_SECONDS = 1.0

Execute = Callable[[str, Any, bool, dict[str, Any]], Any]

_thread = threading.local()


def configure_for_requests() -> None:
    connection_created.connect(_configure)
    request_started.connect(_skip_check_while_busy)


def _skip_check_while_busy(**kwargs: Any) -> None:
    """Django checks the connection at each request. A busy thread does so once a second."""
    now, connection = time.monotonic(), connections[DEFAULT_DB_ALIAS]
    if now - getattr(_thread, "checked_at", -math.inf) < BUSY_SECONDS:
        connection.health_check_done = True
    else:
        connection.close_if_health_check_failed()
        _thread.checked_at = now


def _configure(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    if settings.PREPARED_STATEMENTS:
        # These need a session of their own, so there is no pooler, and a setting lasts.
        connection.connection.execute(f"SET {LOCK_TIMEOUT}")
    wrapper = _prepare_again if settings.PREPARED_STATEMENTS else _limit_lock_waits
    if wrapper not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, wrapper)


def _limit_lock_waits(
    execute: Execute, sql: str, params: Any, many: bool, context: dict[str, Any]
) -> Any:
    """Send the timeout with each transaction's first statement, in the same round trip.

    A pooler refuses it as a startup option, and would hand a session's setting to other clients.
    """
    if many or context["connection"].connection.info.transaction_status != TransactionStatus.IDLE:
        return execute(sql, params, many, context)
    result = execute(f"SET LOCAL {LOCK_TIMEOUT}; {sql}", params, many, context)
    context["cursor"].nextset()
    return result


def _prepare_again(
    execute: Execute, sql: str, params: Any, many: bool, context: dict[str, Any]
) -> Any:
    """Postgres refuses a prepared statement for good once one of its columns has changed type.

    In a transaction the request gets a 503, and psycopg forgets its statements at the rollback.
    """
    try:
        return execute(sql, params, many, context)
    except NotSupportedError as error:
        if outage_behind(error) != Outage.ALTERED or context["connection"].in_atomic_block:
            raise
    context["connection"].connection.execute("DEALLOCATE ALL", prepare=False)
    return execute(sql, params, many, context)
