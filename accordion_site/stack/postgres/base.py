"""Django's Postgres backend, with bounds on how long a web thread can be kept waiting."""

import select
import time
from typing import Any

from django.db.backends.postgresql import base
from psycopg import OperationalError
from psycopg.errors import ConnectionTimeout

from accordion_site.stack.postgres.watchdog import watchdog

LOCK_SECONDS = 2
TRUSTED_SECONDS = 1.0


class DatabaseWrapper(base.DatabaseWrapper):
    _asked_at = float("-inf")

    def is_usable(self) -> bool:
        """Django asks at each request. A busy thread need not send Postgres a query every time."""
        is_recent = time.monotonic() - self._asked_at < TRUSTED_SECONDS
        if is_recent and not self.errors_occurred and self._is_quiet():
            return True
        self._asked_at = time.monotonic()
        return super().is_usable()

    def _is_quiet(self) -> bool:
        """Between queries, Postgres speaks only to say that it is closing the connection."""
        if self.connection is None or self.connection.closed:
            return False
        line = select.poll()
        line.register(self.connection, select.POLLIN)
        return not line.poll(0)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        # Workers, commands and migrations keep nobody waiting, so they may take their time.
        if not watchdog.is_watching:
            return super().get_new_connection(conn_params)
        if watchdog.has_given_up:
            raise OperationalError("it does not answer")
        try:
            connection = super().get_new_connection(conn_params)
        except ConnectionTimeout:
            # Or the next request in line would begin a whole wait of its own.
            watchdog.has_given_up = True
            raise
        watchdog.add(connection)
        connection.execute(f"SET lock_timeout = '{LOCK_SECONDS}s'")
        connection.commit()
        return connection
