"""Making a congress, and adding sections to it."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from tournaments.messages import summaries
from tournaments.models import Club, Congress, Tournament, User
from tournaments.models.congress import MAX_SECTIONS, SHARED_SETTINGS
from tournaments.services.input_validation import clean
from tournaments.services.refusals import Refused
from tournaments.services.slugs import save_with_slug
from tournaments.services.storage.writer import changing, changing_sections
from tournaments.services.tournament import settings

Values = Mapping[str, Any]


@transaction.atomic
def create(club: Club, name: str, sections: Sequence[Values], shared: Values, *, by: User | None) -> Congress:
    """Make a congress. Each of `sections` has a `section_name` and that section's own settings."""
    if not sections:
        raise Refused(_("A congress needs at least one section."))
    congress = Congress(club=club, **clean(Congress, {"name": name}, ["name"]))
    save_with_slug(congress)
    for values in sections:
        add_section(congress, {**shared, **values}, by=by)
    return congress


def add_section(congress: Congress, values: Values, *, by: User | None) -> Tournament:
    """Make a new tournament as the last section."""
    section_name = clean(Tournament, {"section_name": values.get("section_name", "")}, ["section_name"])[
        "section_name"
    ]
    with transaction.atomic():
        section = settings.create(congress.club, {"name": full_name(congress, section_name), **values}, by=by)
        join(congress, section, section_name, by=by)
    return section


def join(congress: Congress, tournament: Tournament, section_name: str, *, by: User | None) -> None:
    """Make a tournament the last section. It takes the shared settings from the others."""
    with changing_sections(congress) as sections, changing(tournament, by) as change:
        if tournament.congress_id or tournament.club_id != congress.club_id:
            raise Refused(_("%(name)s belongs to another congress or club.") % {"name": tournament.name})
        if len(sections) >= MAX_SECTIONS:
            raise Refused(_("A congress cannot have more sections than %(limit)d.") % {"limit": MAX_SECTIONS})
        if not section_name:
            raise Refused(_("A section needs a name."), "section_name")
        if section_name.casefold() in {section.section_name.casefold() for section in sections}:
            raise Refused(_("Another section has this name."), "section_name")
        values = {name: getattr(sections[0], name) for name in SHARED_SETTINGS} if sections else {}
        position = sections[-1].section_position + 1 if sections else 0
        values |= {"congress_id": congress.pk, "section_position": position, "section_name": section_name}
        vars(tournament).update(values)
        with change.without_undo():  # undoing it would give the whole congress this tournament's old settings
            tournament.save(update_fields=values)
        change.note("congress.join", summaries.JOINED_CONGRESS(section=section_name, congress=congress.name))


def full_name(congress: Congress, section_name: str) -> str:
    """A section's name where it stands alone."""
    return f"{congress.name[: 118 - len(section_name)]}, {section_name}"
