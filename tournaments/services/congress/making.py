"""Making a congress, and adding sections to it."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from tournaments.messages import summaries
from tournaments.models import Club, Congress, Tournament, User
from tournaments.services.input_validation import clean
from tournaments.services.refusals import InvalidFields, Refused, RowsRefused
from tournaments.services.registration import admission
from tournaments.services.slugs import save_with_slug
from tournaments.services.storage.writer import changing, changing_sections
from tournaments.services.tournament import section_place, settings
from tournaments.services.tournament.section_place import full_name

Values = Mapping[str, Any]


@transaction.atomic
def create(club: Club, name: str, sections: Sequence[Values], shared: Values, *, by: User | None) -> Congress:
    """Make a congress. Each of `sections` has a `section_name` and that section's own settings.

    `RowsRefused` names every field at fault: the sections' in `rows`, and the congress's own in `errors`.
    """
    if not sections:
        raise Refused(_("A congress needs at least one section."))
    section_place.check_count(len(sections))
    names = [values.get("section_name", "") for values in sections]
    faults = {index: _faults(values, names[:index]) for index, values in enumerate(sections)}
    rows = {index: InvalidFields(errors) for index, errors in faults.items() if errors}
    if (own := _faults({"name": name, **shared})) or rows:
        refusal = RowsRefused(_("Fix the sections that are marked."), rows)
        refusal.errors = InvalidFields(own).errors if own else refusal.errors
        raise refusal
    congress = begin(club, name)
    for values in sections:
        add_section(congress, {**shared, **values}, by=by)
    return congress


def begin(club: Club, name: str) -> Congress:
    """Store a congress's own row. The caller gives it a section in the same transaction."""
    congress = Congress(club=club, **clean(Congress, {"name": name}, ["name"]))
    save_with_slug(congress)
    return congress


def add_section(congress: Congress, values: Values, *, by: User | None) -> Tournament:
    """Make a new tournament as the last section. Beside its settings, `values` may give its `capacity`."""
    with changing_sections(congress) as sections:
        if errors := _faults(values, [section.section_name for section in sections]):
            raise InvalidFields(errors)
        congress.refresh_from_db(fields=["name"])
        section_name = section_place.checked_name(values["section_name"], [])
        own = {name: value for name, value in values.items() if name != "capacity"}
        section = settings.create(congress.club, {"name": full_name(congress, section_name), **own}, by=by)
        join(congress, section, section_name, by=by)
        if values.get("capacity"):
            admission.set_terms(section, {"capacity": values["capacity"]}, by=by)
    return section


def join(congress: Congress, tournament: Tournament, section_name: str, *, by: User | None) -> None:
    """Make a tournament the last section. It takes the shared settings from the others."""
    with changing_sections(congress) as sections, changing(tournament, by) as change:
        if tournament.congress_id or tournament.club_id != congress.club_id:
            raise Refused(_("%(name)s belongs to another congress or club.") % {"name": tournament.name})
        name = section_place.checked_name(section_name, [section.section_name for section in sections])
        position = sections[-1].section_position + 1 if sections else 0
        section_place.take(
            change, sections, congress_id=congress.pk, section_position=position, section_name=name
        )
        change.note("congress.join", summaries.JOINED_CONGRESS(section=name, congress=congress.name))


def _faults(values: Values, other_names: Sequence[str] | None = None) -> dict[str, str]:
    """The message for each of these settings that is at fault. With `other_names` they are a section's."""
    errors: dict[str | None, str] = {}
    if other_names is not None:
        try:
            section_place.checked_name(values.get("section_name", ""), other_names)
        except Refused as refusal:
            errors |= refusal.errors
    try:
        settings.check(Tournament(**clean(Tournament, values, {*settings.EDITABLE, "capacity"})), values)
    except Refused as refusal:
        errors |= refusal.errors
    return {str(name): message for name, message in errors.items()}
