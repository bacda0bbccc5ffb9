"""Which rows make up a tournament. It follows the models, so undo and saves need no word of a new field."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cache, cached_property
from typing import Any

from django.apps import apps
from django.db.models import Field, JSONField, Model, QuerySet

from tournaments.models import HistoryEntry, Membership, PairingJob, Tournament

Values = dict[str, Any]  # a row's columns by their attribute names, as JSON can hold them

# They hang on a tournament, but belong to the installation: its accounts, and its queue.
NOT_CONTENTS = (Membership, PairingJob)
# Where a tournament is kept, as opposed to what it holds.
WHEREABOUTS = frozenset({"club_id", "slug", "revision", "deleted_at"})


@dataclass(frozen=True)
class Table:
    model: type[Model]
    path: str  # the lookup from a row to its tournament

    @property
    def name(self) -> str:
        return self.model.__name__.lower()

    @cached_property
    def fields(self) -> dict[str, Field[Any, Any]]:
        left_out = WHEREABOUTS if self.model is Tournament else ()
        fields = self.model._meta.fields
        return {f.attname: f for f in fields if not f.primary_key and f.attname not in left_out}

    @cached_property
    def links(self) -> dict[str, type[Model]]:
        """The columns that hold another row's id."""
        targets = {name: field.related_model for name, field in self.fields.items()}
        return {name: target for name, target in targets.items() if isinstance(target, type)}

    def rows(self, tournament_id: int) -> QuerySet[Any]:
        return self.model._base_manager.filter(**{self.path: tournament_id}).order_by("pk")

    def read(self, rows: QuerySet[Any]) -> dict[int, Values]:
        return {
            pk: dict(zip(self.fields, map(plain, values), strict=True))
            for pk, *values in rows.values_list("pk", *self.fields)
        }

    def typed(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """The reverse of `read`. A column that the model no longer has is dropped."""
        return {
            name: values[name] if isinstance(field, JSONField) else field.to_python(values[name])
            for name, field in self.fields.items()
            if name in values
        }


def plain(value: Any) -> Any:
    if isinstance(value, date):
        return value.isoformat()
    return str(value) if isinstance(value, Decimal) else value


@cache
def tables() -> dict[str, Table]:
    """The tournament's own table, then each table that hangs on it, after the one that it hangs on."""
    found: dict[type[Model], str] = {Tournament: "pk"}
    waiting = [m for m in apps.get_models(include_auto_created=True) if m not in (Tournament, *NOT_CONTENTS)]
    while ready := [(model, path) for model in waiting if (path := _path(model, found, waiting))]:
        found.update(ready)
        waiting = [model for model in waiting if model not in found]
    return {table.name: table for table in map(Table, found, found.values())}


@cache
def undoable_tables() -> dict[str, Table]:
    """The history only ever grows."""
    return {name: table for name, table in tables().items() if table.model is not HistoryEntry}


def table_of(model: type[Model]) -> Table | None:
    table = tables().get(model.__name__.lower())
    return table if table and table.model is model else None


def _path(model: type[Model], found: Mapping[type[Model], str], waiting: list[type[Model]]) -> str | None:
    links = [(f, f.related_model) for f in model._meta.fields if isinstance(f.related_model, type)]
    if any(target in waiting and not field.null for field, target in links):
        return None
    return next((f"{f.name}__{found[target]}" for f, target in links if target in found and not f.null), None)
