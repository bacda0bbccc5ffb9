"""A new congress with an earlier one's sections and settings."""

from copy import copy

from django.db import transaction

from tournaments.models import Congress, Tournament, User
from tournaments.models.player_limits import LIMITS
from tournaments.services.congress import making
from tournaments.services.sections import sections_of
from tournaments.services.tournament import copying
from tournaments.services.tournament.section_place import full_name


@transaction.atomic
def create(earlier: Congress, name: str, shared: making.Values, *, by: User | None) -> Congress:
    """Copy each section as a tournament is copied, with its name and limits. `shared` overrides their settings."""
    congress = making.begin(earlier.club, name)
    for section in sections_of(earlier):
        own = {limit: getattr(section, limit) for limit in LIMITS}
        own["name"] = full_name(congress, section.section_name)
        making.join(congress, copying.create(section, {**own, **shared}, by=by), section.section_name, by=by)
    return congress


def next_name(earlier: Congress, section: Tournament) -> str:
    """The earlier name with its year moved on. The section tells when it was held."""
    named = copy(section)
    named.name = earlier.name
    return copying.next_name(named)
