"""Tags that show the rest of its congress on a section's desk."""

from django import template

from tournaments.models import Tournament
from tournaments.services.sections import held_with
from tournaments.services.state.table_ranges import Hall
from tournaments.services.state.table_warnings import warnings_for

register = template.Library()

register.simple_tag(held_with, name="held_with")


@register.simple_tag
def table_warnings(section: Tournament) -> list[str]:
    return list(warnings_for(Hall(held_with(section)), section))
