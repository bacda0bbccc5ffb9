"""Filters for the invitation."""

from django import template

from tournaments import description_html
from tournaments.services.state.schedule import announced_starts

register = template.Library()
register.filter("markdown", description_html.render)
register.filter(description_html.with_links)
register.filter(announced_starts)
