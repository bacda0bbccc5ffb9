"""Tournament pairing numbers, C.04.2 article 2."""

from bisect import bisect
from collections.abc import Sequence

from django.db import connection
from django.db.models import F

from tournaments.formats import format_of
from tournaments.models import Entry, Tournament
from trf_io._internal import start_order_key

_TEMPORARY_OFFSET = 1_000_000


def is_frozen(tournament: Tournament) -> bool:
    """Whether corrections no longer move TPNs."""
    return format_of(tournament).numbers_are_fixed(tournament)


def start_order(entry: Entry) -> tuple[int, int, str, str]:
    return start_order_key(entry.name, entry.rating, entry.title)


def insert_by_start_order(listed: Sequence[Entry], arrivals: Sequence[Entry]) -> list[Entry]:
    """All the entries, with each arrival inserted by start order (2.4). `listed` keeps its order, whatever that is."""
    keys = sorted(map(start_order, listed))
    places = [(index + 1, 0, entry) for index, entry in enumerate(listed)]
    places += [(bisect(keys, start_order(entry)), 1, entry) for entry in sorted(arrivals, key=start_order)]
    return [entry for *_, entry in sorted(places, key=lambda place: place[:2])]


def renumber(order: Sequence[Entry]) -> None:
    """Give a whole field its TPNs from 1, and store those of the entries that are already saved."""
    moved = [(tpn, entry.pk) for tpn, entry in enumerate(order, 1) if entry.pk and entry.tpn != tpn]
    for tpn, entry in enumerate(order, 1):
        entry.tpn = tpn
    if not moved:
        return
    # SQLite checks uniqueness row by row, so the moved entries get temporary TPNs first. `bulk_update` would
    # take a query for every few hundred of them, and seconds for a large field.
    with connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE tournaments_entry SET tpn = %s WHERE id = %s",
            [(tpn + _TEMPORARY_OFFSET, pk) for tpn, pk in moved],
        )
    parked = Entry.objects.filter(tournament=order[0].tournament_id, tpn__gt=_TEMPORARY_OFFSET)
    parked.update(tpn=F("tpn") - _TEMPORARY_OFFSET)
