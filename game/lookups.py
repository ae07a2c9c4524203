"""Queries that nearly every request makes. Django takes longer to build one than to run it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import connection
from django.db.models import Model
from django.db.models.expressions import RawSQL

M = TypeVar("M", bound=Model)


class Lookup(Generic[M]):
    """Like `select_related(*related).filter(...).first()`, but its SQL is built only once.

    The fields in `by` must name at most one row. Their values go to Postgres unconverted.
    """

    def __init__(
        self, model: type[M], by: Sequence[str], related: Sequence[str] = (), *, lock: bool = False
    ) -> None:
        self.model, self.by, self.related, self.lock = model, by, related, lock

    def __call__(self, *values: object) -> M | None:
        with connection.cursor() as cursor:
            cursor.execute(self._sql, values)  # type: ignore[arg-type]
            row = cursor.fetchone()
        if row is None:
            return None
        columns = iter(row)
        found = _instance(self.model, columns)
        for relation in self._relations:
            other = _instance(relation.related_model, columns)
            relation.set_cached_value(found, None if other.pk is None else other)
            if relation.one_to_one:
                relation.remote_field.set_cached_value(other, found)
        return found

    @cached_property
    def _relations(self) -> list[Any]:
        return [self.model._meta.get_field(name) for name in self.related]

    @cached_property
    def _sql(self) -> str:
        rows = self.model._default_manager.order_by()
        for name in self.by:
            rows = rows.filter(**{name: RawSQL("%s", [None])})
        if self.lock:
            rows = rows.select_for_update(of=["self"])
        columns = [field.attname for field in self.model._meta.concrete_fields]
        for relation in self._relations:
            fields = relation.related_model._meta.concrete_fields
            columns += [f"{relation.name}__{field.attname}" for field in fields]
        return rows.values_list(*columns).query.sql_with_params()[0]


def _instance(model: type[M], columns: Iterator[Any]) -> M:
    """Takes the model's own values from the front of a row."""
    fields = model._meta.concrete_fields
    values = [
        field.from_db_value(value, field, connection) if hasattr(field, "from_db_value") else value
        for field, value in zip(fields, columns, strict=False)
    ]
    return model.from_db(connection.alias, [field.attname for field in fields], values)
