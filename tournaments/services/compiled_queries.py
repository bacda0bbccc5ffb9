"""Queries that are built and compiled once, and then run with new parameters. No row is ever cached.

Django takes several times as long to turn a small queryset into SQL as the database takes to answer it. Use this
only for the few queries that every request, poll or result makes.
"""

from collections.abc import Callable
from datetime import datetime
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.models import Expression, Field, QuerySet
from django.db.models.query import (  # type: ignore[attr-defined]
    FlatValuesListIterable,
    ModelIterable,
    ValuesListIterable,
    get_related_populators,
)

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")


def compiled(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Decorate a function that returns a queryset of models or a `values_list`, so that it returns the rows.

    The function runs once, with placeholders for its arguments. So it may only use them as values in filters, and
    must read nothing else that varies, such as the time. Pass ids, texts and datetimes, by position.
    """
    statements: dict[tuple[str, int], _Statement] = {}
    build_with_placeholders: Callable[..., QuerySet[Any, Row]] = build

    @wraps(build)
    def run(*values: Arguments.args, **by_name: Arguments.kwargs) -> list[Row]:
        if by_name:
            raise TypeError("A compiled query takes its arguments by position.")
        database = connections[DEFAULT_DB_ALIAS]
        if (key := (database.vendor, len(values))) not in statements:
            queryset = build_with_placeholders(*map(_Placeholder, range(len(values))))
            statements[key] = _Statement(queryset, database)
        return statements[key].run(database, values)

    return run


class _Placeholder(Expression):
    """Stands for the argument at this position, and ends up among the compiled parameters."""

    def __init__(self, position: int) -> None:
        super().__init__(output_field=Field())
        self.position = position

    def as_sql(self, *_compiler_and_connection: Any, **_options: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class _Statement:
    """A queryset's SQL, and the means to turn its rows into what the queryset would give. Threads share it."""

    def __init__(self, queryset: Any, database: Database) -> None:
        self._kind = queryset._iterable_class  # noqa: SLF001
        if self._kind not in (ModelIterable, ValuesListIterable, FlatValuesListIterable):
            raise TypeError("A compiled query gives models, or a plain or flat values_list.")
        self._compiler = compiler = queryset.query.get_compiler(connection=database)
        self._sql, self._parameters = compiler.as_sql()
        self._converters = compiler.get_converters([column for column, _sql, _alias in compiler.select])
        if self._kind is ModelIterable:
            own = compiler.klass_info["select_fields"]
            self._own_columns = slice(own[0], own[-1] + 1)
            self._names = [column.target.attname for column, *_rest in compiler.select[self._own_columns]]
            self._related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)

    def run(self, database: Database, values: tuple[Any, ...]) -> list[Any]:
        parameters = [
            _adapt(values[each.position], database) if isinstance(each, _Placeholder) else each
            for each in self._parameters
        ]
        with database.cursor() as cursor:
            cursor.execute(self._sql, parameters)
            found = cursor.fetchall()
        rows = self._compiler.apply_converters(found, self._converters) if self._converters else found
        if self._kind is ModelIterable:
            return list(map(self._instance, rows))
        return [row[0] for row in rows] if self._kind is FlatValuesListIterable else list(map(tuple, rows))

    def _instance(self, row: list[Any]) -> Any:
        instance = self._compiler.query.model.from_db(DEFAULT_DB_ALIAS, self._names, row[self._own_columns])
        for related in self._related:
            related.populate(row, instance)
        for name, position in self._compiler.annotation_col_map.items():
            setattr(instance, name, row[position])
        return instance


def _adapt(value: Any, database: Database) -> Any:
    if isinstance(value, datetime):
        return database.ops.adapt_datetimefield_value(value)
    if isinstance(value, int) and not -(2**63) <= value < 2**63:
        return None  # equal to nothing, as in a queryset; SQLite would raise
    return value
