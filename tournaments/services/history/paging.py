"""A page of the history. It starts at a revision and counts nothing, so its cost does not grow with the history."""

from dataclasses import dataclass
from itertools import islice

from django.db.models import QuerySet

from tournaments.models import HistoryEntry
from tournaments.services.history import search


@dataclass(frozen=True)
class Page:
    entries: list[HistoryEntry]  # newest first
    has_newer: bool
    has_older: bool


def page(
    entries: QuerySet[HistoryEntry], query: str, size: int, *, before: int = 0, after: int = 0, skip: int = 0
) -> Page:
    """The entries that match the query: those just before or after a revision, or else the newest but for `skip`.

    If there are none before it, or no more than a page after it, this is the newest page.
    """
    if after:
        found = _first(entries.filter(revision__gt=after).reverse(), query, size + 1)
        if len(found) > size:
            return Page(found[:size][::-1], has_newer=True, has_older=True)
    elif before or skip:
        older = entries.filter(revision__lt=before) if before else entries
        if found := _first(older, query, size + 1, skip):
            return Page(found[:size], has_newer=True, has_older=len(found) > size)
    found = _first(entries, query, size + 1)
    return Page(found[:size], has_newer=False, has_older=len(found) > size)


def _first(entries: QuerySet[HistoryEntry], query: str, count: int, skip: int = 0) -> list[HistoryEntry]:
    if query:
        return list(islice(search.matching(entries, query), skip, skip + count))
    return list(entries[skip : skip + count])
