"""The prize fund and a prize's working, for templates."""

from decimal import Decimal
from typing import Any

from django import template

from tournaments.models import Tournament
from tournaments.services.prizes import categories, explanations, fund
from tournaments.services.prizes.prize_list import Line, PrizeList

register = template.Library()
register.filter("prize", categories.prize_in_words)
register.filter("prize_totals", explanations.totals)
register.filter("fingerprint", fund.fingerprint)


@register.filter
def prize_categories(tournament: Tournament) -> list[dict[str, Any]]:
    """Each category of the fund, with its name, its terms and the key of the one before. It takes no query."""
    stored = categories.fund_of(tournament)
    return [
        {
            "category": each,
            "name": categories.name_of(each, tournament),
            "terms": categories.terms_of(each, tournament),
            "previous": stored[place - 1].key if place else None,
        }
        for place, each in enumerate(stored)
    ]


@register.filter
def prize_money(tournament: Tournament) -> Decimal:
    return categories.total_of(categories.fund_of(tournament))


@register.filter
def working(line: Line, prizes: PrizeList) -> list[str]:
    return list(explanations.working_in_words(prizes, line.working)) if line.working else []
