"""The SQL of every move. Building and planning it would take longer than running it."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import Any

import psycopg
from django.core.exceptions import ObjectDoesNotExist
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.backends.utils import CursorWrapper
from django.db.models import Field, Model

WRITES_A_STATEMENT = 8
_WRITE = re.compile(r"(^|[()])\s*(INSERT|UPDATE|DELETE)\s", re.IGNORECASE)


def is_write(sql: str) -> bool:
    """Whether the statement can change rows, by itself or in a WITH."""
    return _WRITE.search(sql) is not None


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


def store(snapshots: Sequence[Snapshot], new_rows: Sequence[Model] = ()) -> None:
    """Save what has changed, and insert the new rows, which do not learn their ids.

    A move's writes go in one statement. None of them sees another's, so name a row only once.
    """
    database = connections[DEFAULT_DB_ALIAS]

    def values(row: Model, fields: Sequence["Field[Any, Any]"]) -> list[Any]:
        return [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]

    writes = [
        (_update(type(each.row), changed), [*values(each.row, changed), each.row.pk])
        for each in snapshots
        if (changed := each.changed_fields())
    ]
    for row in new_rows:
        sql, fields = _insert(type(row))
        writes.append((sql, values(row, fields)))
    for start in range(0, len(writes), WRITES_A_STATEMENT):
        statements, parameters = zip(*writes[start : start + WRITES_A_STATEMENT], strict=True)
        with prepared_cursor() as cursor:
            cursor.execute(_together(statements), [*chain(*parameters)])
            if cursor.rowcount != len(statements):
                raise ObjectDoesNotExist("A row that has changed is no longer stored.")


@cache
def _together(statements: tuple[str, ...]) -> str:
    """It gives a row for each one that was written."""
    parts = {f"write{number}": sql for number, sql in enumerate(statements)}
    writes = ", ".join(f"{name} AS ({sql} RETURNING 1)" for name, sql in parts.items())
    return f"WITH {writes} {' UNION ALL '.join(f'TABLE {name}' for name in parts)}"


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
