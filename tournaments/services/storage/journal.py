"""Records the old values that each write replaces, by watching the SQL on its way to the database.

So a service needs no code for undo, however it writes: `save`, `update`, a cascade or a cursor. Before an
UPDATE or a DELETE it reads only the rows that the statement's own WHERE matches. A statement that it cannot
parse raises, and does not run.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from functools import cache, lru_cache
from typing import Any, NamedTuple

from django.apps import apps
from django.db.models import QuerySet

from tournaments.services.compiled_queries import compiled
from tournaments.services.storage.tournament_tables import UNDOABLE_TABLES, Table, Values

_WRITE = re.compile(r'\s*(INSERT(?: OR IGNORE)? INTO|UPDATE|DELETE FROM)\s+"?(\w+)"?(?:\s|$)', re.IGNORECASE)
_NO_WRITE = re.compile(r"[\s(]*(SELECT|SAVEPOINT|RELEASE|ROLLBACK TO|SET|SHOW)\b", re.IGNORECASE)
_BRACKET_OR_WHERE = re.compile(r"[()]| WHERE ")
_MOST_IDS_IN_A_QUERY = 500


class Kind(StrEnum):
    """What a change did to a row."""

    ADDED = "added"
    CHANGED = "changed"
    REMOVED = "removed"


class OldRow(NamedTuple):
    """A row as it was before a change."""

    kind: Kind
    values: Values  # none of an added row, those that differ of a changed one, all of a removed one


Key = tuple[str, int]  # a table's name and a row's id
Changes = dict[Key, OldRow]


def to_json(changes: Changes) -> list[list[Any]] | None:
    """Changes as `HistoryEntry.changes` stores them."""
    return [[*key, *was] for key, was in changes.items()] or None


def from_json(stored: list[list[Any]] | None) -> Changes:
    return {(table, pk): OldRow(Kind(kind), values) for table, pk, kind, values in stored or ()}


def merge_changes(oldest_first: Iterable[Changes]) -> Changes:
    """Merge several changes into one, which holds the oldest value of each column."""
    total: Changes = {}
    for changes in oldest_first:
        for key, later in changes.items():
            earlier = total.setdefault(key, later)
            if earlier.kind is Kind.CHANGED:
                total[key] = OldRow(later.kind, later.values | earlier.values)
    return total


class Journal:
    """Records the old values of one tournament's rows.

    It is a Django execute wrapper while the tournament is locked.
    """

    def __init__(self, tournament_id: int) -> None:
        self.tournament_id = tournament_id
        self._before: dict[str, dict[int, Values]] = {}
        self._ids_before: dict[str, set[int]] = {}  # of the tables that were inserted into
        self._is_watching = True
        self.is_held = False  # see `Change.as_one_action`

    def __call__(self, execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any) -> Any:
        if self._is_watching and (write := _write_in(sql)) and (table := _by_sql_name().get(write[2])):
            is_insert = write[1].upper().startswith("INSERT")
            before = self._before.setdefault(table.name, {})
            if is_insert and table.name not in self._ids_before:
                self._ids_before[table.name] = {
                    *before,
                    *table.rows(self.tournament_id).values_list("pk", flat=True),
                }
            if not is_insert or "DO UPDATE" in sql.upper():
                where = None if is_insert or many else _where(sql, params)
                existed = self._ids_before.get(table.name)
                for pk, values in self._read_where(table, where).items():
                    if existed is None or pk in existed:
                        before.setdefault(pk, values)
        return execute(sql, params, many, context)

    def take(self) -> Changes:
        """Return what has changed since the last call, and start afresh."""
        changes: Changes = {}
        for name, before in self._before.items():
            table = UNDOABLE_TABLES[name]
            after = self._read(table, before)
            for pk, old in before.items():
                if pk not in after:
                    changes[name, pk] = OldRow(Kind.REMOVED, old)
                elif differing := {column: old[column] for column in old if old[column] != after[pk][column]}:
                    changes[name, pk] = OldRow(Kind.CHANGED, differing)
            if name in self._ids_before:
                ids = table.rows(self.tournament_id).values_list("pk", flat=True)
                changes |= {
                    (name, pk): OldRow(Kind.ADDED, {}) for pk in ids if pk not in self._ids_before[name]
                }
        self._before, self._ids_before = {}, {}
        return changes

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Record nothing inside. It saves the extra reads for writes that are never undone."""
        self._is_watching = False
        try:
            yield
        finally:
            self._is_watching = True

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """On an exception, forget what was recorded inside, as the database's savepoint does."""
        state = {name: dict(rows) for name, rows in self._before.items()}, dict(self._ids_before)
        try:
            yield
        except BaseException:
            self._before, self._ids_before = state
            raise

    def _read(self, table: Table, ids: Iterable[int]) -> dict[int, Values]:
        if not (ids := list(ids)):
            return {}
        where = f'"{table.model._meta.db_table}"."id" IN ({", ".join(["%s"] * len(ids))})'
        return self._read_where(table, (where, ids) if len(ids) <= _MOST_IDS_IN_A_QUERY else None)

    def _read_where(self, table: Table, where: tuple[str, list[Any]] | None) -> dict[int, Values]:
        """The tournament's rows that match this SQL with its parameters, or all of them."""
        if where is None:
            return table.read(table.rows(self.tournament_id))
        return table.by_id(_query(table, where[0])(self.tournament_id, *where[1]))


@lru_cache(maxsize=64)
def _query(table: Table, where: str) -> Callable[..., list[Any]]:
    """A compiled query for each WHERE clause, since the same few come again and again."""

    def matching(tournament_id: int, *params: Any) -> QuerySet[Any]:
        return table.rows(tournament_id).extra(where=[where], params=params).values_list("pk", *table.fields)

    return compiled(matching)


@cache
def _by_sql_name() -> dict[str, Table]:
    return {table.model._meta.db_table: table for table in UNDOABLE_TABLES.values()}


@cache
def _all_sql_names() -> frozenset[str]:
    return frozenset(model._meta.db_table for model in apps.get_models(include_auto_created=True))


def _write_in(sql: str) -> re.Match[str] | None:
    """The statement's verb and table, or None if it only reads. Any other statement raises."""
    write = _WRITE.match(sql)
    is_understood = write[2] in _all_sql_names() if write else _NO_WRITE.match(sql)
    if not is_understood or ";" in sql:
        raise NotImplementedError(
            f"The journal cannot follow this statement, so it could not be undone: {sql[:80]}"
        )
    return write


def _where(sql: str, params: Any) -> tuple[str, list[Any]] | None:
    """The statement's outer WHERE clause with its parameters. The text holds only `%s`, never a value."""
    depth = 0
    if isinstance(params, Sequence):
        for token in _BRACKET_OR_WHERE.finditer(sql):
            depth += {"(": 1, ")": -1}.get(token[0], 0)
            if token[0] == " WHERE " and not depth:
                return sql[token.end() :], list(params[sql.count("%s", 0, token.start()) :])
    return None
