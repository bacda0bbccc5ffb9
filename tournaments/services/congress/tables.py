"""Changing the sections' ranges of tables."""

from collections.abc import Mapping, Sequence
from hashlib import sha256

from django.utils.translation import gettext as _

from tournaments.messages import tables as summaries
from tournaments.models import Congress, Tournament, User
from tournaments.services.participants import section_tables
from tournaments.services.refusals import InvalidFields, Refused
from tournaments.services.state.table_ranges import MAX_TABLE_OF_A_SECTION, Hall, in_figures, overlap
from tournaments.services.storage.writer import changing, changing_sections

Ends = tuple[int | None, int | None]  # the first table and the last


def digest(sections: Sequence[Tournament]) -> str:
    return sha256(repr([(s.pk, s.first_table, s.last_table) for s in sections]).encode()).hexdigest()


def set_ranges(
    congress: Congress, typed: Mapping[int, Ends], *, by: User | None, seen: str | None = None
) -> None:
    """Store every section's range, given by its id, and move drafts and a schedule's unplayed games there.

    A section without one gets it from the size of its field: now if it has a round, or else when it is paired. A
    wrong number is refused as `first_ID` or `last_ID`. `seen` is the `digest` that the desk showed.
    """
    with changing_sections(congress) as sections:
        if seen not in (None, digest(sections)):
            message = _("The sections or their tables have just changed. Look at them, and save again.")
            raise Refused(message, "seen")
        hall = Hall(sections, _checked(sections, typed))
        ranges = {s.pk: hall.ranges[s.pk] for s in sections if s.pk in hall.settled or s.rounds.exists()}
        for section in sections:
            tables = ranges.get(section.pk)
            with changing(section, by) as change:
                is_new = section_tables.store_range(section, tables)
                moved = section_tables.reseat(section, hall)
                if not tables and is_new:
                    change.note("tables.range", summaries.RANGE_CLEARED())
                elif tables and (is_new or moved):
                    change.note("tables.range", summaries.RANGE_SET(tables=in_figures(tables)))
            if moved:  # so that the next section's spare tables are not the same
                hall = Hall(sections, ranges)


def _checked(sections: Sequence[Tournament], typed: Mapping[int, Ends]) -> dict[int, range]:
    ranges: dict[int, range] = {}
    errors = {}
    for section in sections:
        first, last = typed.get(section.pk, (None, None))
        if first is None and last is None:
            continue
        if not 1 <= (first or 0) <= MAX_TABLE_OF_A_SECTION or not 1 <= (last or 0) <= MAX_TABLE_OF_A_SECTION:
            end = "last" if 1 <= (first or 0) <= MAX_TABLE_OF_A_SECTION else "first"
            message = _("A table is a number from 1 to %(limit)d.")
            errors[f"{end}_{section.pk}"] = message % {"limit": MAX_TABLE_OF_A_SECTION}
        elif not (tables := range(first or 0, (last or 0) + 1)):
            errors[f"last_{section.pk}"] = _("The last table cannot come before the first.")
        elif other := next((s for s in sections if overlap(tables, ranges.get(s.pk, range(0)))), None):
            about = {"section": other.section_name, "tables": in_figures(overlap(tables, ranges[other.pk]))}
            errors[f"first_{section.pk}"] = _("This overlaps %(section)s, at %(tables)s.") % about
        else:
            ranges[section.pk] = tables
    if errors:
        raise InvalidFields(errors)
    return ranges
