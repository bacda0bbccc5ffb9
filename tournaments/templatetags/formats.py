"""What templates ask of a tournament's format, as in `{% if tournament|offers:"byes" %}`. They are built in."""

from django import template

from tournaments import formats
from tournaments.models import Tournament

register = template.Library()
register.filter(formats.offers)
register.filter(formats.uses)


@register.filter
def format_in_words(tournament: Tournament) -> str:
    return formats.format_of(tournament).description(tournament)
