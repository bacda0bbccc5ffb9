"""Renaming a congress and its sections, ordering them, and taking one out."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any

from django.utils.translation import gettext as _

from tournaments.messages import congress_changes
from tournaments.models import Congress, RatingReport, Tournament, User
from tournaments.services.input_validation import clean
from tournaments.services.people import congress_helpers
from tournaments.services.refusals import Refused
from tournaments.services.registration import admission
from tournaments.services.storage.writer import changing, changing_sections
from tournaments.services.tournament import deletion, section_place, settings
from tournaments.services.tournament.section_place import full_name


def rename(congress: Congress, name: str, *, by: User | None) -> None:
    """Change the congress's name, and the names that are composed from it. No address changes."""
    name = clean(Congress, {"name": name}, ["name"])["name"]
    with changing_sections(congress):
        congress.refresh_from_db()
        if name == congress.name:
            return
        before, congress.name = copy(congress), name
        congress.save(update_fields=["name"])
        for section in Tournament.with_deleted.filter(congress=congress):
            own = full_name(congress, section.section_name) if _follows(section, before) else section.name
            if section.deleted_at:
                Tournament.with_deleted.filter(pk=section.pk).update(name=own)
                continue
            with changing(section, by) as change:
                section_place.store(change, name=own)
                change.note("congress.rename", congress_changes.CONGRESS_RENAMED(congress=name))


def edit_section(
    congress: Congress, section: Tournament, changes: Mapping[str, Any], *, by: User | None
) -> None:
    """Save all of the changes to a section's name, limits and places, or none."""
    limits = {name: value for name, value in changes.items() if name not in ("section_name", "capacity")}
    with changing_sections(congress) as sections, changing(section, by) as change:
        others = _others(sections, section)
        typed = changes.get("section_name", section.section_name)
        name = section_place.checked_name(typed, [other.section_name for other in others])
        if name != section.section_name:
            congress.refresh_from_db()
            own = full_name(congress, name) if _follows(section, congress) else section.name
            section_place.store(change, section_name=name, name=own)
            change.note("congress.rename_section", congress_changes.SECTION_RENAMED(section=name))
        settings.update(section, limits, by=by)
        if "capacity" in changes:
            admission.set_terms(section, {"capacity": changes["capacity"]}, by=by)


def swap(congress: Congress, upper: str, lower: str, *, by: User | None) -> None:
    """Exchange two neighbours, given by their slugs in the order that the page showed."""
    with changing_sections(congress) as sections:
        slugs = [section.slug for section in sections]
        if upper not in slugs[:-1] or slugs[(at := slugs.index(upper)) + 1] != lower:
            raise Refused(_("The order has just changed. Check it again."))
        sections[at : at + 2] = sections[at + 1], sections[at]
        for position, section in enumerate(sections):
            if section.section_position != position:
                with changing(section, by) as change:
                    section_place.store(change, section_position=position)
                    change.note("congress.reorder", congress_changes.REORDERED())


def take_out(congress: Congress, section: Tournament, *, by: User | None) -> None:
    """Make a section a plain tournament. Its row keeps its short name and limits, in case it is gathered again."""
    with changing_sections(congress) as sections:
        _others(sections, section)
        with changing(section, by) as change:
            congress_helpers.hand_over(section)
            section_place.store(change, congress_id=None, section_position=0)
            change.note("congress.leave", congress_changes.LEFT(congress=congress.name))
        deletion.erase_congress_if_empty(congress.pk)


def _others(sections: Sequence[Tournament], section: Tournament) -> list[Tournament]:
    if section not in sections:
        raise Refused(_("This was removed a moment ago, perhaps at another desk."))
    return [other for other in sections if other != section]


def _follows(section: Tournament, congress: Congress) -> bool:
    """Whether its name is the composed one. A name that the federation has been given stays."""
    is_composed = section.name == full_name(congress, section.section_name)
    return is_composed and not RatingReport.objects.filter(tournament=section).exists()
