"""`{% rows "rows/name.jinja" key=value %}` renders a Jinja template, which sees only the values given."""

from collections.abc import Sequence
from typing import Any

from django import template

from tournaments import kept_html, row_templates
from tournaments.models import Tournament

register = template.Library()


@register.simple_tag
def rows(template_name: str, **values: Any) -> str:
    return row_templates.render(template_name, **values)


@register.simple_tag(takes_context=True)
def round_rows(
    context: template.Context,
    template_name: str,
    rows: Sequence[object],
    tournament: Tournament,
    **values: int | str,
) -> str:
    """Like `rows`, for a round's boards or seats. On a cached public page, only those that changed are rendered."""
    if not context.get("frame_key"):
        return row_templates.render(template_name, rows=rows, tournament=tournament, **values)
    key = tournament.slug, *values.items()
    return kept_html.table_rows(template_name, rows, key, tournament=tournament, **values)


@register.simple_tag(takes_context=True)
def ranked_rows(context: template.Context, template_name: str, as_of: int | None, **values: Any) -> str:
    """Like `rows`, for a table in the order of the standings. A cached public page keeps it over a publication."""
    if not (key := context.get("ranking_key")):
        return row_templates.render(template_name, as_of=as_of, **values)
    return kept_html.whole_table(template_name, (key, as_of), as_of=as_of, **values)
