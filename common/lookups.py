"""Queries that nearly every request makes. Django takes longer to build one than to run it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Model, QuerySet
from django.db.models.expressions import BaseExpression, RawSQL
from django.db.transaction import TransactionManagementError

M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class _Argument:
    number: int


class Query:
    """Decorates a function that builds a `values_list`. A call then gives the rows, as tuples.

    The function runs once, on stand-ins for its arguments, so it must not branch on them or read
    the clock. Values go to Postgres, and come back, unconverted.
    """

    def __init__(self, build: Callable[..., QuerySet[Any, Any]]) -> None:
        self.build = build
        self._sql = cache(self._compile)

    def __call__(self, *values: Any) -> list[tuple[Any, ...]]:
        sql, parameters = self._sql(len(values))
        with connection.cursor() as cursor:
            cursor.execute(
                sql, [values[p.number] if isinstance(p, _Argument) else p for p in parameters]
            )
            rows: list[tuple[Any, ...]] = cursor.fetchall()
        return rows

    def _compile(self, count: int) -> tuple[str, tuple[Any, ...]]:
        stand_ins = (RawSQL("%s", [_Argument(number)]) for number in range(count))
        return self.build(*stand_ins).query.sql_with_params()


class Lookup(Generic[M]):
    """Like `select_related(*related).annotate(...).filter(...).first()`, as a `Query`.

    The fields in `by` must name at most one row. In `related`, a path comes after the one that
    it extends.
    """

    def __init__(
        self,
        model: type[M],
        by: Sequence[str],
        related: Sequence[str] = (),
        annotations: dict[str, BaseExpression] | None = None,
        *,
        lock: bool = False,
    ) -> None:
        self.model, self.by, self.related, self.lock = model, by, related, lock
        self.annotations = annotations or {}
        self._query = Query(self._columns)

    def __call__(self, *values: Any) -> M | None:
        if self.lock:
            require_transaction()
        rows = self._query(*values)
        return self._build(iter(rows[0])) if rows else None

    def _build(self, columns: Iterator[Any]) -> M:
        found = _instance(self.model, columns)
        instances: dict[str, Model | None] = {"": found}
        for path, relation in self._relations.items():
            other = _instance(relation.related_model, columns)
            instances[path] = None if other.pk is None else other
            if owner := instances[path.rpartition("__")[0]]:
                relation.set_cached_value(owner, instances[path])
                if relation.one_to_one:
                    relation.remote_field.set_cached_value(other, owner)
        for name, value in zip(self.annotations, columns, strict=True):
            setattr(found, name, value)
        return found

    @cached_property
    def _relations(self) -> dict[str, Any]:
        relations: dict[str, Any] = {}
        for path in self.related:
            before, _, name = path.rpartition("__")
            owner = relations[before].related_model if before else self.model
            relations[path] = owner._meta.get_field(name)
        return relations

    def _columns(self, *values: Any) -> QuerySet[Any, Any]:
        rows = self.model._default_manager.order_by().annotate(**self.annotations)
        rows = rows.filter(**dict(zip(self.by, values, strict=True)))
        if self.lock:
            rows = rows.select_for_update(of=["self"])
        columns = [field.attname for field in self.model._meta.concrete_fields]
        for path, relation in self._relations.items():
            fields = relation.related_model._meta.concrete_fields
            columns += [f"{path}__{field.attname}" for field in fields]
        columned: QuerySet[Any, Any] = rows.values_list(*columns, *self.annotations)
        return columned


def require_transaction() -> None:
    """Outside a transaction, a lock would be let go in the moment that it is taken."""
    if not connection.in_atomic_block:
        raise TransactionManagementError("A lock can be taken only inside a transaction.")


def _instance(model: type[M], columns: Iterator[Any]) -> M:
    """Takes the model's own values from the front of a row."""
    names, converted = _layout(model)
    values = list(islice(columns, len(names)))
    for place, field in converted:
        values[place] = field.from_db_value(values[place], field, connection)
    return model.from_db(DEFAULT_DB_ALIAS, names, values)


@cache
def _layout(model: type[Model]) -> tuple[list[str], list[tuple[int, Any]]]:
    """The names of its columns, and the places and fields of those that Django converts."""
    fields = model._meta.concrete_fields
    converted = [each for each in enumerate(fields) if hasattr(each[1], "from_db_value")]
    return [field.attname for field in fields], converted
