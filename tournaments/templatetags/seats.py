"""The parts of a round's page that repeat for every player. In Python they take a fraction of the time."""

from collections.abc import Iterable
from decimal import Decimal

from django import template
from django.utils.html import format_html, format_html_join

from pairing.points import format_points
from tournaments.models import Entry
from tournaments.templatetags.chess import titled
from tournaments.views.addresses import numbered

register = template.Library()


@register.simple_tag(takes_context=True)
def seat(context: template.Context, entry: Entry, score: Decimal) -> str:
    """Where results are entered, the Tab key passes the names by."""
    if "card_of" not in context.render_context:
        context.render_context["card_of"] = numbered("player", context["tournament"])
    link = '<a href="{}" tabindex="-1">{}</a>' if context.get("entering") else '<a href="{}">{}</a>'
    return format_html(
        link + ' <span class="aside">{} ({})</span>',
        context.render_context["card_of"](entry.pk),
        titled(entry),
        entry.rating or "",
        format_points(score),
    )


@register.filter
def options(choices: Iterable[tuple[object, object]]) -> str:
    return format_html_join("", '<option value="{}">{}</option>', choices)
