"""Django's Postgres backend, with bounds on how long a web thread can be kept waiting."""

from typing import Any

from django.db.backends.postgresql import base
from psycopg import OperationalError
from psycopg.errors import ConnectionTimeout

from accordion_site.stack.postgres.watchdog import watchdog

LOCK_SECONDS = 2


class DatabaseWrapper(base.DatabaseWrapper):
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
