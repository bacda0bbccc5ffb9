"""Stores a save's rows as a new tournament. That stays hidden meanwhile, so each batch can be a short transaction."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from django.core.exceptions import ValidationError
from django.db import DatabaseError, DataError, IntegrityError, transaction
from django.db.models import Model
from django.utils.translation import gettext as _

from tournaments.exports import trf
from tournaments.messages import in_words
from tournaments.models import (
    MAX_ENTRIES,
    MAX_ROUNDS,
    Club,
    Entry,
    ForbiddenGroup,
    HistoryEntry,
    Round,
    Tournament,
)
from tournaments.services.history import integrity
from tournaments.services.imports import staging
from tournaments.services.next_step import next_step
from tournaments.services.participants import forbidden_groups, start_list
from tournaments.services.saves import columns, pdf_row
from tournaments.services.saves.file_format import BadSave, Line
from tournaments.services.state.snapshots import SnapshotKind, snapshot
from tournaments.services.storage import invitation_pdfs
from tournaments.services.storage.tournament_tables import TABLES, Table
from trf_io._internal import fold

logger = logging.getLogger(__name__)

_MAX_ROWS: dict[type[Model], int] = {
    Tournament: 1,
    Entry: MAX_ENTRIES,
    Round: MAX_ROUNDS,
    # With room for what a desk adds to the most that can be imported.
    **dict.fromkeys(
        [ForbiddenGroup, ForbiddenGroup.entries.through], forbidden_groups.MAX_IMPORTED_MEMBERS + 5000
    ),
}
_BATCH_BYTES = 200_000
_CURRENT = "current"  # a placeholder for a digest, until the rows that it covers are stored


class Loader:
    """Checks and stores the rows of one save, and turns its links into ids."""

    def __init__(self, club: Club) -> None:
        self.club = club
        self.staged: Tournament | None = None
        self.has_new_pdf = False
        self.ids: dict[type[Model], list[int]] = defaultdict(list)  # by position in the save
        self.links_ahead: list[tuple[Line, str, type[Model], int]] = []  # from the tournament to later rows

    def load(self, lines: Iterable[Line]) -> Tournament:
        """Store all the rows, and return the tournament, which is still hidden. Raises BadSave."""
        pdf = None
        for batch in _batches(lines):
            if batch[0].table == pdf_row.NAME:
                pdf = pdf_row.read(batch[-1])
            else:
                self._store(self._table(batch[0]), batch)
        if not self.ids[Tournament]:
            raise BadSave(_("The save holds no tournament."))
        stored = Tournament.with_deleted.filter(pk=self.ids[Tournament][0])
        for line, name, model, position in self.links_ahead:
            stored.update(**{name: self._id(line, name, model, position)})
        tournament = stored.get()
        if pdf and invitation_pdfs.digest_of(pdf) == tournament.invitation_pdf:
            self.has_new_pdf = invitation_pdfs.keep(self.club.pk, pdf)
        if faults := integrity.faults(tournament):
            raise BadSave(
                _("The save breaks the rules of a tournament. %(fault)s"), fault=in_words(faults[0])
            )
        try:
            _finish(tournament)
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            logger.info("A save passed its checks, yet could not be read as an event", exc_info=True)
            raise BadSave(_("The save is damaged: its rows do not add up to a tournament.")) from error
        return tournament

    def abandon(self) -> None:
        """Erase all that was stored of a save that is refused."""
        if self.staged:
            staging.abandon(self.staged)
            if self.has_new_pdf:
                with suppress(DatabaseError):  # it then expires like any unused file
                    (invitation_pdfs.unused() & invitation_pdfs.of(self.staged)).delete()

    def _table(self, line: Line) -> Table:
        if line.table not in TABLES:
            raise _unknown(line, line.table)
        if line.table != "tournament" and not self.ids[Tournament]:
            raise BadSave(
                _("The save is damaged at line %(line)d: the tournament must come first."), line=line.number
            )
        return TABLES[line.table]

    def _store(self, table: Table, lines: list[Line]) -> None:
        ids = self.ids[table.model]
        if (most := _MAX_ROWS.get(table.model)) and len(ids) + len(lines) > most:
            message = _("The save has more “%(table)s” rows than the limit of %(most)d.")
            raise BadSave(message, table=table.name, most=most)
        rows = [self._row(table, line) for line in lines]
        for position, row in enumerate(rows, len(ids) + 1):
            if isinstance(row, Entry):
                row.folded_name = fold(row.name)
            elif isinstance(row, HistoryEntry):
                row.revision = position
        try:
            self._insert(table, rows)
        except (DataError, IntegrityError):
            self._refuse_bad_row(table, lines, rows)
        ids += [row.pk for row in rows]

    def _insert(self, table: Table, rows: list[Any]) -> None:
        with transaction.atomic():
            if table.model is Tournament:
                staging.begin(rows[0], self.club)
                self.staged = rows[0]
            else:
                table.model._base_manager.bulk_create(rows)

    def _refuse_bad_row(self, table: Table, lines: list[Line], rows: list[Any]) -> None:
        """Insert a refused batch row by row, and raise BadSave for the line at fault. The database does not name it."""
        for line, row in zip(lines, rows, strict=True):
            row.pk = None
            try:
                self._insert(table, [row])
            except (DataError, IntegrityError) as error:
                rule = next((c.name for c in table.model._meta.constraints if c.name in str(error)), None)
                if rule and not re.search("unique", str(error), re.IGNORECASE):
                    message = _("The save is damaged at line %(line)d: it breaks the rule “%(rule)s”.")
                    raise BadSave(message, line=line.number, rule=rule.replace("_", " ")) from None
                message = _(
                    "The save is damaged at line %(line)d: it repeats another row, or holds an impossible value."
                )
                raise BadSave(message, line=line.number) from None

    def _row(self, table: Table, line: Line) -> Model:
        saved = columns.saved_fields(table)
        if unknown := line.values.keys() - saved.keys():
            raise _unknown(line, f"{table.name}.{min(unknown)}")
        values: dict[str, Any] = {
            name: self.ids[Tournament][0] for name, model in table.links.items() if model is Tournament
        }
        for name, field in saved.items():
            if name in line.values:
                values[name] = self._value(table, line, name)
            elif not (field.has_default() or field.null or field.blank):  # an older save may lack those
                message = _("The save is damaged at line %(line)d: “%(column)s” is missing.")
                raise BadSave(message, line=line.number, column=name)
        return table.model(**values)

    def _value(self, table: Table, line: Line, name: str) -> Any:
        column = f"{table.name}.{name}"
        try:
            value = columns.checked_value(column, table.fields[name], line.values[name])
        except ValidationError as error:
            message = _("The save is damaged at line %(line)d: %(column)s. %(fault)s")
            raise BadSave(message, line=line.number, column=column, fault=error.messages[0][:200]) from None
        if column in columns.DIGESTS:
            return _CURRENT if value else ""
        if column in columns.ENTRY_IDS:
            return {tpn: self._id(line, name, Entry, entry) for tpn, entry in value.items()}
        if column == columns.ACTION_DATA:
            links = ((key, model) for key, model in columns.ACTION_LINKS.items() if key in value)
            return value | {key: self._id(line, name, model, value[key]) for key, model in links}
        if value is None or name not in table.links:
            return value
        if table.model is Tournament:
            self.links_ahead.append((line, name, table.links[name], value))
            return None
        return self._id(line, name, table.links[name], value)

    def _id(self, line: Line, name: str, model: type[Model], position: int) -> int:
        """The id of the row at this position in its table. So a save can link only to its own rows."""
        if not 1 <= position <= len(self.ids[model]):
            message = _(
                "The save is damaged at line %(line)d: “%(column)s” refers to a row that is not in the save."
            )
            raise BadSave(message, line=line.number, column=name)
        return self.ids[model][position - 1]


def _batches(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """Group the lines into batches of one table, each small enough to hold in memory."""
    batch: list[Line] = []
    size = 0
    for line in lines:
        if batch and (line.table != batch[0].table or size > _BATCH_BYTES):
            yield batch
            batch, size = [], 0
        batch.append(line)
        size += line.size
    if batch:
        yield batch


def _unknown(line: Line, name: str) -> BadSave:
    message = _(
        "This site does not know “%(name)s” at line %(line)d of the save. It may need to be upgraded."
    )
    return BadSave(message, name=name[:60], line=line.number)


def _finish(tournament: Tournament) -> None:
    """Compute the digests that a save leaves out, and read the event as the desk will, so that a bad one fails now."""
    if tournament.start_list_digest:
        start_list.mark_confirmed(tournament)
    tournament.rounds.filter(input_digest=_CURRENT).update(
        input_digest=snapshot(tournament, SnapshotKind.PAIRING).digest
    )
    next_step(tournament)
    trf.export(tournament)
