"""Writes the journal's old values back, for an undo or a restore."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

from django.db import connection
from django.db.models import Q

from tournaments.models import Entry, Tournament
from tournaments.models.details import DETAILS
from tournaments.services.club_list import club_players
from tournaments.services.history import drawn_numbers
from tournaments.services.participants import (
    baku_group,
    fixed_tables,
    forbidden_groups,
    pairing_numbers,
    withdrawal_forfeits,
)
from tournaments.services.state.schedule import rounds_published
from tournaments.services.storage.journal import Changes, Kind, OldRow
from tournaments.services.storage.round_states import close_or_reopen
from tournaments.services.storage.tournament_tables import UNDOABLE_TABLES, Table, Values, table_of

START_ORDER = frozenset({"name", "rating", "title"})

_IDS_IN_A_QUERY = 900


def revert(tournament: Tournament, changes: Changes) -> None:
    """Write the rows back exactly, with their old ids. On its own it is right only if every later action is undone."""
    # Delete and reinsert, since rows that swap a TPN or a seat would collide if updated one by one.
    to_insert = []
    for name, table in reversed(UNDOABLE_TABLES.items()):
        old_rows = {pk: was for (table_name, pk), was in changes.items() if table_name == name}
        if old_rows and table.model is Tournament:
            table.rows(tournament.pk).update(**table.typed(old_rows[tournament.pk].values))
        elif old_rows:
            to_insert.append((table, _delete_changed_rows(tournament, table, old_rows)))
    for table, rows in reversed(to_insert):
        _drop_dead_links(table, rows)
        table.model._base_manager.bulk_create(table.model(**values) for values in rows)
    tournament.refresh_from_db()
    _revert_club_list(tournament, changes)


def revert_keeping_later(tournament: Tournament, changes: Changes, later: Sequence[Changes]) -> None:
    """Write the rows back while the `later` changes stay in force.

    TPNs, Baku's groups, clubs' groups, withdrawals' forfeits, fixed tables and whether a round is closed are worked
    out again.
    """
    corrected = [pk for (table, pk), was in changes.items() if table == "entry" and _may_move(was)]
    if later and (order := _order_after_undo(tournament, changes, later)):
        changes = changes | _tpn_changes(order, changes)
    with baku_group.preserve_groups(tournament, corrected) if later else nullcontext():
        revert(tournament, changes)
    if later:
        _update_club_groups(tournament, changes)
        _update_forfeits(tournament, changes, later)
        if any("fixed_table" in was.values for each in (changes, *later) for was in each.values()):
            fixed_tables.seat_all(tournament)
    for number in range(1, rounds_published(tournament) + 1):
        close_or_reopen(tournament, number)


def _update_forfeits(tournament: Tournament, changes: Changes, later: Sequence[Changes]) -> None:
    """Forfeit the games of a player whose withdrawal was written back, and those written back for a later leaver."""
    withdrawals, later_ones = _withdrawals_in(changes), set().union(*map(_withdrawals_in, later))
    records = tournament.records.values_list("pk", "entry")
    written = {pk: entry_id for pk, entry_id in records if ("record", pk) in changes}
    outdated = [pk for pk, entry_id in written.items() if entry_id in later_ones]
    withdrawal_forfeits.follow_withdrawals(tournament, Q(entry__in=withdrawals) | Q(pk__in=outdated))
    if withdrawals:
        withdrawal_forfeits.settle_double_wins(tournament, written)


def _withdrawals_in(changes: Changes) -> set[int]:
    """The ids of the entries that these changes withdrew or brought back."""
    return {pk for (table, pk), was in changes.items() if table == "entry" and "withdrawn_from" in was.values}


def _update_club_groups(tournament: Tournament, changes: Changes) -> None:
    """Bring whole clubs' forbidden groups up to date.

    A group or an entry may have been made while the other was gone.
    """
    entries = list(tournament.entries.all())
    if not any(table == "forbiddengroup" for table, _pk in changes):
        moved = {pk for (table, pk), was in changes.items() if table == "entry" and "club_name" in was.values}
        entries = [entry for entry in entries if entry.pk in moved]
    forbidden_groups.follow_clubs(tournament, entries)


def _delete_changed_rows(
    tournament: Tournament, table: Table, old_rows: dict[int, OldRow]
) -> list[dict[str, Any]]:
    """Delete the changed rows, and return the old rows to insert.

    Nothing cascades, and links are checked at the commit.
    """
    ids, rows = list(old_rows), []
    for start in range(0, len(ids), _IDS_IN_A_QUERY):
        batch = ids[start : start + _IDS_IN_A_QUERY]
        stored = table.read(table.rows(tournament.pk).filter(pk__in=batch))
        rows += [
            {"pk": pk, **table.typed(stored.get(pk, {}) | old_rows[pk].values)}
            for pk in batch
            if old_rows[pk].kind is Kind.REMOVED or (old_rows[pk].kind is Kind.CHANGED and pk in stored)
        ]
        name, placeholders = (
            connection.ops.quote_name(table.model._meta.db_table),
            ", ".join(["%s"] * len(batch)),
        )
        with connection.cursor() as cursor:
            cursor.execute(f"DELETE FROM {name} WHERE id IN ({placeholders})", batch)
    return rows


def _drop_dead_links(table: Table, rows: list[dict[str, Any]]) -> None:
    """Clear the links to accounts and listed players that have been deleted since."""
    for column, model in table.links.items():
        if table_of(model) is None:
            wanted = {row.get(column) for row in rows}
            alive = set(model._base_manager.filter(pk__in=wanted - {None}).values_list("pk", flat=True))
            for row in rows:
                if row.get(column) not in alive:
                    row[column] = None


def _revert_club_list(tournament: Tournament, changes: Changes) -> None:
    """Undo on the club's list the corrections that were carried over to it."""
    corrected = {
        pk: names
        for (table, pk), was in changes.items()
        if table == "entry" and was.kind is Kind.CHANGED and (names := was.values.keys() & set(DETAILS))
    }
    for entry in tournament.entries.filter(pk__in=corrected).select_related("player", "tournament"):
        if entry.player and not entry.player.entries.exclude(pk=entry.pk).exists():
            club_players.follow_correction(entry, corrected[entry.pk])


def _may_move(was: OldRow) -> bool:
    """Whether this change to an entry could alter its place in the start order."""
    return was.kind is Kind.CHANGED and not START_ORDER.isdisjoint(was.values)


def _moves_entries(changes: Changes) -> bool:
    return any(
        table == "entry" and (was.kind is not Kind.CHANGED or was.values.keys() & {"tpn", *START_ORDER})
        for (table, _pk), was in changes.items()
    )


def _order_after_undo(tournament: Tournament, changes: Changes, later: Sequence[Changes]) -> list[Entry]:
    """The order that the field must be given, or an empty list if the old TPNs are right as they are."""
    if (drawn := drawn_numbers.order_after_undo(tournament, changes, later)) is not None:
        return drawn
    if any(map(_moves_entries, later)) and _moves_entries(changes):
        return _with_movers_by_start_order(tournament, changes)
    return []


def _with_movers_by_start_order(tournament: Tournament, changes: Changes) -> list[Entry]:
    """The current start list, with restored and re-rated entries put into it (C.04.2 2.3 and 2.4)."""
    table, unchanged = UNDOABLE_TABLES["entry"], OldRow(Kind.CHANGED, {})
    may_move = not pairing_numbers.is_frozen(tournament)
    stored: dict[int, Values] = table.read(tournament.entries.order_by("tpn"))
    returning = [pk for (name, pk), was in changes.items() if name == "entry" and was.kind is Kind.REMOVED]
    listed: list[Entry] = []
    movers: list[Entry] = []
    for pk in [*stored, *returning]:
        kind, values = changes.get(("entry", pk), unchanged)
        if kind is not Kind.ADDED:
            moves = kind is Kind.REMOVED or (values.keys() & START_ORDER and (may_move or "tpn" in values))
            (movers if moves else listed).append(Entry(pk=pk, **table.typed(stored.get(pk, {}) | values)))
    return pairing_numbers.insert_by_start_order(listed, movers)


def _tpn_changes(order: Sequence[Entry], changes: Changes) -> Changes:
    """The changes that number the entries in this order."""
    renumbered: Changes = {}
    for tpn, entry in enumerate(order, 1):
        kind, values = changes.get(("entry", entry.pk), OldRow(Kind.CHANGED, {}))
        if values or tpn != entry.tpn:
            renumbered["entry", entry.pk] = OldRow(kind, values | {"tpn": tpn})
    return renumbered
