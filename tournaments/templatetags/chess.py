"""Filters that write names, numbers and dates as chess players do."""

import re
from datetime import date
from decimal import Decimal

from django import template

from pairing._internal import format_points, format_value
from tournaments import row_templates
from tournaments.models import Entry, Round, Tournament
from tournaments.services.state import tournament_cache
from tournaments.services.state.schedule import dates_of, start_in_words, starts_by_round
from tournaments.services.state.tiebreak_names import name_of
from trf_io._internal import TimeControl, lowest_rating_not_rated, parse_time_control, trf_name

register = template.Library()


@register.filter
def points(value: Decimal | None) -> str:
    return "" if value is None else format_points(value)


@register.filter
def decimal(value: Decimal | None) -> str:
    """A number in decimals, for tie-breaks, whose quarters and halves must line up in one column."""
    return format_value(value)


register.filter(row_templates.signed)


@register.filter
def titled(entry: Entry) -> str:
    """A player's name, after their title if they have one."""
    html: str = row_templates.macro("titled")(entry)
    return html


@register.filter
def unbroken_results(text: str) -> str:
    """Mark up results such as 1-0 in the text, so that a line does not break inside one."""
    parts = re.split(r"\b([01½]-[01½])\b", str(text))
    return row_templates.render("rows/unbroken_results.jinja", parts=parts)


@register.filter
def dates(tournament: Tournament) -> str:
    return dates_of(tournament)


@register.filter
def start_of_round(tournament: Tournament, number: int) -> date | None:
    return starts_by_round(tournament).get(number)


register.filter("when", start_in_words)


@register.filter
def is_current(round: Round) -> bool:
    return round == tournament_cache.of(round.tournament).current_round


@register.filter
def tiebreak_name(code: str, tournament: Tournament) -> str:
    return name_of(code, tournament)


@register.filter
def time_control(typed: str) -> TimeControl | None:
    return parse_time_control(typed)


register.filter(lowest_rating_not_rated)


@register.filter
def reported_name(entry: Entry) -> str:
    return trf_name(entry.name, entry.latin_name)
