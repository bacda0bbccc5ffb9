"""What the organiser must be told about a section's tables."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.models import Tournament
from tournaments.services.state.table_ranges import Hall, in_figures


def warnings_for(hall: Hall, section: Tournament) -> Iterator[str]:
    """The tables that it shares with another section, and its games that are, or will be, outside its range."""
    own, in_use = hall.ranges[section.pk], hall.in_use[section.pk]
    about = {"section": section.section_name, "range": in_figures(own)}
    for other in hall.sections:
        if other.pk != section.pk and (shared := in_use & hall.in_use[other.pk]):
            yield ngettext(
                "%(section)s and %(other)s both have a game at table %(tables)s.",
                "%(section)s and %(other)s both have games at tables %(tables)s.",
                len(shared),
            ) % {**about, "other": other.section_name, "tables": in_figures(shared)}
    if outside := in_use - set(own) - hall.fixed[section.pk].keys():
        yield ngettext(
            "%(section)s plays at table %(tables)s, outside its range (%(range)s).",
            "%(section)s plays at tables %(tables)s, outside its range (%(range)s).",
            len(outside),
        ) % {**about, "tables": in_figures(outside)}
    elif not in_use and _lacks_tables(hall, section):
        message = _(
            "%(section)s has outgrown its range (%(range)s). "
            "Games that do not fit will get free tables after all the sections."
        )
        yield message % about


def fixed_elsewhere(hall: Hall, section: Tournament) -> Iterator[str]:
    """A sentence for each of its fixed tables that lies in another section's range."""
    for table, name in sorted(hall.fixed[section.pk].items()):
        for other in hall.sections:
            if other.pk != section.pk and table in hall.ranges[other.pk]:
                message = _(
                    "Table %(table)d is fixed for %(name)s of %(section)s, so %(other)s leaves it out."
                )
                about = {"table": table, "name": name, "section": section.section_name}
                yield message % {**about, "other": other.section_name}


def _lacks_tables(hall: Hall, section: Tournament) -> bool:
    usable = set(hall.ranges[section.pk]) - hall.fixed_for_others(section).keys()
    return len(usable | hall.fixed[section.pk].keys()) < hall.games_of(section)
