"""Saves a congress as one file, which is its sections' saves one after another, and loads it."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import groupby
from typing import IO

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.messages import summaries
from tournaments.models import Club, Congress, Tournament, User
from tournaments.services import saves
from tournaments.services.congress import making
from tournaments.services.imports import staging
from tournaments.services.input_validation import clean
from tournaments.services.people import clubs
from tournaments.services.refusals import Refused
from tournaments.services.saves import file_format, upgrades
from tournaments.services.saves.export_rows import rows_of
from tournaments.services.saves.file_format import BadSave, Line
from tournaments.services.saves.loading import Loader
from tournaments.services.sections import sections_of
from tournaments.services.storage.consistent_read import at_one_moment
from tournaments.services.storage.tournament_tables import Values
from tournaments.services.tournament import section_place

# Its version covers the congress's row and the order of the rows. That row gives the version of the sections' rows.
FORMAT = saves.FORMAT._replace(name="burstein-congress", version=1)


def filename(congress: Congress) -> str:
    return f"{congress.slug}-{timezone.localtime():%Y-%m-%d-%H%M}.burstein"


def save(congress: Congress) -> bytes:
    """The congress's save file. All its sections are read at one moment, without blocking the desks."""
    with at_one_moment():
        stored = Congress.objects.filter(pk=congress.pk).first()
        if stored is None or not (sections := sections_of(stored)):
            raise Refused(_("This congress has been deleted."))
        rows: list[tuple[str, Values]] = [
            ("congress", {"name": stored.name, "section_version": saves.FORMAT.version})
        ]
        for section in sections:
            rows += rows_of(section, with_pdf=section is sections[0])  # they share it
    file = BytesIO()
    file_format.write(FORMAT, rows, file)
    return file.getvalue()


def is_one(file: IO[bytes]) -> bool:
    """Whether the file says that it is a congress's save."""
    return file_format.is_named(FORMAT, file)


def load(club: Club, file: IO[bytes], *, by: User | None) -> Congress:
    """Load a save as a new congress of the club. If any of it is refused, nothing is stored."""
    file_format.verify(FORMAT, file)
    try:
        section_place.check_count(sum(line.table == "tournament" for line in file_format.read(FORMAT, file)))
    except Refused as refusal:
        raise BadSave(str(refusal)) from None
    lines = file_format.read(FORMAT, file)
    name, version = _heading(next(lines, None))
    loaders: list[Loader] = []
    sections: list[Tournament] = []
    try:
        for number, rows in _by_section(upgrades.upgrade_lines(lines, version, saves.FORMAT.version)):
            if sections and by:  # the first is counted as any loaded tournament is
                clubs.count_new_tournament(by)
            loaders.append(Loader(club))
            section = loaders[-1].load(rows)
            _check_fits(section, sections, number)
            sections.append(section)
        if not sections:
            raise BadSave(_("The save holds no tournament."))
        return _reveal(club, name, sections, by)
    except BaseException:
        for loader in reversed(loaders):  # the first stored the PDF, which the others use
            loader.abandon()
        raise


def _heading(line: Line | None) -> tuple[str, int]:
    """The congress's name, and the version of its sections' rows."""
    if line is None:
        raise BadSave(_("The save holds no tournament."))
    name, version = line.values.get("name"), line.values.get("section_version")
    is_whole = line.table == "congress" and len(line.values) == 2 and isinstance(name, str)
    if not is_whole or type(version) is not int or version < 1:
        raise BadSave(
            _("The save is damaged at line %(line)d: the congress must come first."), line=line.number
        )
    if version > saves.FORMAT.version:
        raise BadSave(
            _("This save was made by a newer version of Burstein, so this site must be upgraded first.")
        )
    try:
        return clean(Congress, {"name": name}, ["name"])["name"], version
    except Refused as refusal:
        raise _damaged(line.number, "congress.name", str(refusal)) from None


def _by_section(lines: Iterable[Line]) -> Iterator[tuple[int, Iterator[Line]]]:
    """Each section's lines, with the number of its first. They begin at its tournament's row."""
    first = 0

    def start(line: Line) -> int:
        nonlocal first
        first = line.number if line.table == "tournament" else first
        return first

    return groupby(lines, start)


def _check_fits(section: Tournament, earlier: list[Tournament], line: int) -> None:
    try:
        taken = [other.section_name for other in earlier]
        section.section_name = section_place.checked_name(section.section_name, taken)
    except Refused as refusal:
        raise _damaged(line, "tournament.section_name", str(refusal)) from None
    if earlier and section.visibility != earlier[0].visibility:  # joining would show a private section
        raise _damaged(line, "tournament.visibility", _("It must be the same in all sections."))


def _damaged(line: int, column: str, fault: str) -> BadSave:
    message = _("The save is damaged at line %(line)d: %(column)s. %(fault)s")
    return BadSave(message, line=line, column=column, fault=fault)


@transaction.atomic
def _reveal(club: Club, name: str, sections: list[Tournament], by: User | None) -> Congress:
    congress = making.begin(club, name)
    for section in sections:
        staging.reveal(section, by, "tournament.load", summaries.LOADED())
        making.join(congress, section, section.section_name, by=by)
    return congress
