"""Yields a tournament's rows for a save, with this installation's ids replaced by positions in the save."""

from collections.abc import Iterator

from django.db.models import Model

from tournaments.models import Entry, HistoryEntry, Tournament
from tournaments.services.participants import start_list
from tournaments.services.saves import columns, pdf_row
from tournaments.services.state.snapshots import SnapshotKind, snapshot
from tournaments.services.storage.tournament_tables import TABLES, Values, json_value, table_of


def rows_of(tournament: Tournament, *, with_pdf: bool = True) -> Iterator[tuple[str, Values]]:
    """Each row with its table's name. A link is written as its target's position in that table, from 1."""
    positions = {
        table.model: _positions(list(table.rows(tournament.pk).values_list("pk", flat=True)))
        for table in TABLES.values()
        if table.model is not HistoryEntry
    }
    entries = positions[Entry]
    revisions = _positions(sorted(tournament.history.values_list("revision", flat=True)))
    digests = {start_list.digest(tournament), snapshot(tournament, SnapshotKind.PAIRING).digest}
    for table in TABLES.values():
        rows, saved = table.rows(tournament.pk), columns.saved_fields(table)
        for stored in (rows.order_by("revision") if table.model is HistoryEntry else rows).values(*saved):
            values: Values = {}
            for name, value in stored.items():
                column = f"{table.name}.{name}"
                if name in table.links and table_of(table.links[name]):
                    values[name] = positions[table.links[name]].get(value)
                elif column in columns.ENTRY_IDS:
                    values[name] = {tpn: entries[pk] for tpn, pk in value.items() if pk in entries}
                elif column == columns.ACTION_DATA:
                    values[name] = _action_data(value, positions)
                elif column in columns.REVISIONS:
                    values[name] = revisions.get(value)
                else:
                    values[name] = value in digests if column in columns.DIGESTS else json_value(value)
            yield table.name, values
    if with_pdf:
        yield from pdf_row.rows_of(tournament)


def _positions(ids: list[int]) -> dict[int, int]:
    return {pk: position for position, pk in enumerate(ids, 1)}


def _action_data(data: Values, positions: dict[type[Model], dict[int, int]]) -> Values:
    links = {key: positions[model].get(data.get(key, 0)) for key, model in columns.ACTION_LINKS.items()}
    return {key: item for key, item in (links | {"round": data.get("round")}).items() if type(item) is int}
