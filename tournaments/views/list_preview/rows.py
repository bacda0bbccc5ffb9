"""The rows of a list's preview: what each would be stored as, and what is wrong with it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from tournaments.forms.list_corrections import Corrections, cells_hash, row_keys
from tournaments.messages import in_words
from tournaments.models import Entry
from tournaments.services.rating_lists import fide_lookup
from tournaments.services.rating_lists.rating_choice import FIDE, Listing
from tournaments.views.list_preview.destination import Destination, Details, Placement
from tournaments.views.list_preview.reading import Reading
from trf_io import EntryRow, Field, Severity
from trf_io._internal import corrected_rows, rating_or_text

_AS_READ = ("name", "title", "fide_id", "federation", "sex", "birth_date", "national_id", "fide_rating")


class Difference(NamedTuple):
    label: str
    own: Any
    listed: Any


@dataclass
class PreviewRow:
    key: str
    read: EntryRow
    details: Details  # as they would be stored
    rating: int | None  # the one that the table shows
    is_left_out: bool
    is_fixed: bool
    errors: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    bad_columns: set[int | None] = field(default_factory=set)
    date_question: str = ""
    differences: list[Difference] = field(default_factory=list)  # from FIDE's list
    is_taken: bool = False
    has_wrong_id: bool = False
    particulars: list[str] = field(default_factory=list)
    is_open: bool = False  # whether its cells are shown for fixing
    placement: Placement | None = None

    @property
    def is_marked(self) -> bool:
        """Whether it has a remark or a correction."""
        return bool(self.errors or self.notes or self.date_question or self.is_left_out or self.is_fixed)

    @property
    def cells_hash(self) -> str:
        return cells_hash(self.read.cells)


def preview_rows(reading: Reading, corrections: Corrections, destination: Destination) -> list[PreviewRow]:
    """Every row of the list, with its corrections and with what FIDE's list says of it."""
    listed, keys = reading.listed, row_keys(reading.listed.rows)
    fixed = {line: corrections.fixed[key] for line, key in keys.items() if key in corrections.fixed}
    left_out = {line for line, key in keys.items() if key in corrections.left_out}
    corrected = corrected_rows(listed, fixed, left_out, reading.date_order, destination.speed)
    fide_ids = {row.entry.fide_id for row in corrected if row.entry.fide_id and row.line not in left_out}
    listings = fide_lookup.listings(fide_ids, destination.preference)
    builder = _RowBuilder(reading, destination)
    rows = []
    for read in corrected:
        row = builder.row(
            keys[read.line], read, is_left_out=read.line in left_out, is_fixed=read.line in fixed
        )
        if not row.is_left_out:
            _note_problems(row)
            if listings is not None and read.entry.fide_id and read.entry.name:
                builder.compare(row, listings.get(read.entry.fide_id), take=row.key in corrections.taken)
        row.particulars = list(builder.particulars(row))
        rows.append(row)
    return rows


def review(rows: list[PreviewRow], reading: Reading, destination: Destination) -> Sequence[str]:
    """Add the destination's answers to the rows, and return its warnings. Raises Refused if it would take none."""
    kept = [row for row in rows if not row.is_left_out]
    refused, notes, placements, warnings = destination.review([row.details for row in kept], reading.is_trf)
    for index, refusal in refused.items():
        if not (row := kept[index]).errors:
            row.errors.append(str(refusal))
            row.bad_columns = {column.number for column in reading.columns if column.name in refusal.errors}
    for index, note in notes.items():
        kept[index].notes.append(in_words(note))
    for index, placement in placements.items():
        kept[index].placement = placement
    return warnings


def _note_problems(row: PreviewRow) -> None:
    for problem in row.read.problems:
        if problem.code == "ambiguous-date":
            row.date_question = in_words(problem.message)
        elif problem.severity is Severity.ERROR:
            row.errors.append(in_words(problem.message))
            row.bad_columns.add(problem.column)
        else:
            row.notes.append(in_words(problem.message))


class _RowBuilder:
    """Turns one list's rows into the destination's details. It translates its labels once, for all of them."""

    def __init__(self, reading: Reading, destination: Destination) -> None:
        self.destination = destination
        self.positions = {column.name: column.number - 1 for column in reading.columns}
        # A TRF says which rating each player was paired on.
        self.prefers_fide = destination.preference.source == FIDE and not reading.is_trf
        self.labels = {name: str(label) for name, label in destination.labels.items()}
        self.national_label, self.other_label = _("National rating"), _("Other rating")
        self.sexes = {value: str(label) for value, label in Entry.Sex.choices}
        self.not_listed = _("This ID is not on FIDE’s list.")

    def row(self, key: str, read: EntryRow, *, is_left_out: bool, is_fixed: bool) -> PreviewRow:
        details = {name: getattr(read.entry, name) for name in _AS_READ} | {"club_name": read.entry.club}
        for name in self.destination.extra_columns:
            cell = self._cell(read, name)
            details[name] = rating_or_text(cell) if name.endswith("_rating") else cell
        row = PreviewRow(key, read, {}, None, is_left_out, is_fixed)
        row.details, row.rating = self._with_rating(read, details)
        return row

    def compare(self, row: PreviewRow, listing: Listing | None, *, take: bool) -> None:
        """Note how FIDE's list differs from the row, and take its details if the organiser has asked for them."""
        if listing is None:
            row.notes.append(self.not_listed)
            return
        own, offered = row.details, self.destination.from_fide(listing)
        if not any(
            fide_lookup.names_agree(name, offered["name"])
            for name in (own["name"], own.get("latin_name", ""))
        ):
            row.has_wrong_id = True
            warning = _("On FIDE’s list this ID belongs to %(name)s. Fix the ID or the name.")
            row.notes.append(warning % {"name": offered["name"]})
            return
        if own["fide_rating"] and not offered["fide_rating"]:
            row.notes.append(_("FIDE’s list has no such rating for this player."))
        if own["birth_date"].startswith(offered["birth_date"]):  # the list has only the year
            del offered["birth_date"]
        taken, rating = self._with_rating(
            row.read, own | {name: value for name, value in offered.items() if value}
        )
        row.differences = [
            Difference(self.labels[name], self._in_words(name, own.get(name)), self._in_words(name, value))
            for name, value in taken.items()
            if value != own.get(name)
        ]
        if take and row.differences:
            row.details, row.rating, row.is_taken = taken, rating, True

    def particulars(self, row: PreviewRow) -> Iterator[str]:
        """The details that have no column in the table. Each rating says whose it is."""
        details, labels = row.details, self.labels
        national, plain = row.read.entry.national_rating, self._plain_rating(row.read)
        labelled = [
            *((labels[name], details[name]) for name in ("fide_rating", *self.destination.extra_columns)),
            (self.national_label, national),
            (self.other_label, plain if details["fide_rating"] or national else None),
            *((labels[name], details[name]) for name in ("fide_id", "national_id")),
        ]
        yield from (f"{label} {value}" for label, value in labelled if value)
        others = (
            details["federation"],
            self.sexes.get(details["sex"]),
            details["birth_date"],
            details["club_name"],
        )
        yield from filter(None, others)

    def _with_rating(self, read: EntryRow, details: Details) -> tuple[Details, int | None]:
        """The details with their `rating`, and the rating to pair on: the preferred list's, or else the other."""
        fide, other = details["fide_rating"], read.entry.national_rating or self._plain_rating(read)
        for_pairing = (fide or other) if self.prefers_fide else (other or fide)
        return details | {"rating": for_pairing if self.destination.pairs else other}, for_pairing

    def _plain_rating(self, read: EntryRow) -> int | None:
        """The rating of which the list does not say whose it is. The reader gives it only if it comes first."""
        if read.entry.rating not in (read.entry.fide_rating, read.entry.national_rating):
            return read.entry.rating
        rating = rating_or_text(self._cell(read, Field.RATING))
        return rating if isinstance(rating, int) else None

    def _cell(self, read: EntryRow, name: str) -> str:
        return read.cells[self.positions[name]] if name in self.positions else ""

    def _in_words(self, name: str, value: Any) -> Any:
        return self.sexes.get(value, "") if name == "sex" else value
