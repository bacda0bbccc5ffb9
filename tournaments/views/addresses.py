"""Addresses for the rows of a long table, at the cost of one `reverse` rather than one for each row."""

from collections.abc import Callable

from django.urls import reverse

from tournaments.models import Tournament


def numbered(route: str, tournament: Tournament, *before: int) -> Callable[[int], str]:
    """For a route that takes the tournament's slug and ends in a number."""
    head, _, tail = reverse(route, args=[tournament.slug, *before, 0]).rpartition("/0/")
    return lambda number: f"{head}/{number}/{tail}"
