"""The SQL of every move. Building and planning it would take longer than running it."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import psycopg
from django.core.exceptions import ObjectDoesNotExist
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.backends.utils import CursorWrapper
from django.db.models import Field, Model


def prepared_cursor() -> CursorWrapper:
    """Like `connection.cursor()`, but Postgres keeps each statement's plan for the next time."""
    database = connections[DEFAULT_DB_ALIAS]
    if database.queries_logged:
        # Django cannot log the text of a prepared statement.
        return database.cursor()
    database.close_if_health_check_failed()
    database.ensure_connection()
    # Django's own cursors write the values into the SQL, and are never prepared.
    database.connection.prepare_threshold = 0
    return database.make_cursor(psycopg.Cursor(database.connection))  # type: ignore[arg-type]


class Snapshot:
    """A stored row as it is now, so that whichever fields then change can be saved, and no other.

    Like `QuerySet.update`, it sends no signal. It sees a new value, not one changed in place.
    """

    def __init__(self, row: Model) -> None:
        self.row, self._before = row, dict(vars(row))

    def changed_fields(self) -> tuple["Field[Any, Any]", ...]:
        now, fields = vars(self.row), self.row._meta.concrete_fields
        return tuple(field for field in fields if now[field.attname] != self._before[field.attname])

    def save_changes(self) -> None:
        row, changed = self.row, self.changed_fields()
        if not changed:
            return
        with prepared_cursor() as cursor:
            cursor.execute(_update(type(row), changed), [*_values(row, changed, cursor), row.pk])
            if cursor.rowcount != 1:
                raise ObjectDoesNotExist(f"{row._meta.label} {row.pk} is not stored.")


def insert(rows: Sequence[Model]) -> None:
    """Like `bulk_create` for rows of one model, except that they do not learn their ids."""
    if rows:
        sql, fields = _insert(type(rows[0]))
        with prepared_cursor() as cursor:
            values = [_values(row, fields, cursor) for row in rows]
            if len(rows) == 1:
                # `executemany` would set up a pipeline for it.
                cursor.execute(sql, values[0])
            else:
                cursor.executemany(sql, values)


def _values(row: Model, fields: Sequence["Field[Any, Any]"], cursor: CursorWrapper) -> list[Any]:
    return [field.get_db_prep_save(getattr(row, field.attname), cursor.db) for field in fields]


@cache
def _update(model: type[Model], fields: tuple["Field[Any, Any]", ...]) -> str:
    table, key = _quoted(model._meta.db_table), _quoted(model._meta.pk.column)
    settings = ", ".join(f"{_quoted(field.column)} = %s" for field in fields)
    return f"UPDATE {table} SET {settings} WHERE {key} = %s"


@cache
def _insert(model: type[Model]) -> tuple[str, list["Field[Any, Any]"]]:
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    columns = ", ".join(_quoted(field.column) for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {_quoted(model._meta.db_table)} ({columns}) VALUES ({marks})", fields


def _quoted(name: str | None) -> str:
    assert name
    return connection.ops.quote_name(name)
