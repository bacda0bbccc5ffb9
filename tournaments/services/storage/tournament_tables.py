"""The tables that make up a tournament, which saves carry and undo writes back.

The tables are declared here. Their columns follow the models, so a new field needs no change.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.db.models import Field, JSONField, Model, QuerySet

from pairing._internal import Message, message_to_json
from tournaments.models import (
    Entry,
    ForbiddenGroup,
    HistoryEntry,
    ImportedEvent,
    PrizeOverrule,
    Record,
    Round,
    Tournament,
)

Values = dict[str, Any]  # a row's columns by their attribute names, as JSON can hold them

# The tournament's columns that describe its place on this site. Neither saves nor undo touch them.
SITE_COLUMNS = frozenset(
    {
        "club_id",
        "slug",
        "revision",
        "part_revisions",
        "deleted_at",
        "is_loading",
        "congress_id",
        "section_position",
    }
)


@dataclass(frozen=True)
class Table:
    """One of a tournament's tables."""

    name: str  # in save files and in stored undo data, so it stays when the model is renamed
    model: type[Model]
    owner_column: str = "tournament_id"  # holds the id of the tournament, or of a row of `parent`
    parent: Table | None = None

    @cached_property
    def fields(self) -> dict[str, Field[Any, Any]]:
        """The fields by attribute name, without the primary key and SITE_COLUMNS."""
        left_out = SITE_COLUMNS if self.model is Tournament else ()
        fields = self.model._meta.fields
        return {f.attname: f for f in fields if not f.primary_key and f.attname not in left_out}

    @cached_property
    def links(self) -> dict[str, type[Model]]:
        """The foreign-key columns, each with the model that it points to."""
        targets = {name: field.related_model for name, field in self.fields.items()}
        return {name: target for name, target in targets.items() if isinstance(target, type)}

    def rows(self, tournament_id: int) -> QuerySet[Any]:
        """The tournament's rows. The query has no join, so the journal can add any statement's WHERE to it."""
        rows = self.model._base_manager.order_by("pk")
        if self.parent:
            return rows.filter(**{f"{self.owner_column}__in": self.parent.rows(tournament_id).values("pk")})
        return rows.filter(**{self.owner_column: tournament_id})

    def read(self, rows: QuerySet[Any]) -> dict[int, Values]:
        """The rows as JSON values, by id."""
        return self.by_id(rows.values_list("pk", *self.fields))

    def by_id(self, rows: Iterable[Any]) -> dict[int, Values]:
        """Turn tuples of the id and the `fields` into JSON values, by id."""
        return {pk: dict(zip(self.fields, map(json_value, values), strict=True)) for pk, *values in rows}

    def typed(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """Turn JSON values back into the fields' types. A column that the model no longer has is dropped."""
        return {
            name: values[name] if isinstance(field, JSONField) else field.to_python(values[name])
            for name, field in self.fields.items()
            if name in values
        }


def json_value(value: Any) -> Any:
    """A column's value as JSON can hold it: dates and decimals become text, and a message its code and values."""
    if isinstance(value, Message):
        return message_to_json(value)
    if isinstance(value, date):
        return value.isoformat()
    return str(value) if isinstance(value, Decimal) else value


_GROUPS = Table("forbiddengroup", ForbiddenGroup)
# Each table comes after those that it links to. Only the tournament may link to a later one.
_DECLARED = (
    Table("tournament", Tournament, "pk"),
    Table("entry", Entry),
    _GROUPS,
    Table("historyentry", HistoryEntry),
    Table("importedevent", ImportedEvent),
    Table("round", Round),
    Table("forbiddengroup_entries", ForbiddenGroup.entries.through, "forbiddengroup_id", _GROUPS),
    Table("record", Record),
    Table("prizeoverrule", PrizeOverrule),
)
TABLES = {table.name: table for table in _DECLARED}
# No undo touches the history, which only grows.
UNDOABLE_TABLES = {name: table for name, table in TABLES.items() if table.model is not HistoryEntry}
_BY_MODEL = {table.model: table for table in _DECLARED}


def table_of(model: type[Model]) -> Table | None:
    """The model's table, or None if its rows are no part of a tournament."""
    return _BY_MODEL.get(model)
