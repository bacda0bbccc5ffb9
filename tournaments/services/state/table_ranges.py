"""Which tables each section of a congress plays at. A board's number is its table's.

A section's games take the tables of its range in order, but none that is fixed for another section's player. Games
that do not fit take free tables after all the ranges. A tournament without a congress counts from 1.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, count, groupby, takewhile
from math import ceil

from django.db.models import Count

from pairing import Result
from tournaments.formats import Feature, offers
from tournaments.models import MAX_ENTRIES, Entry, Record, Tournament
from tournaments.services.sections import held_with

MAX_TABLE = MAX_ENTRIES // 2
MAX_TABLE_OF_A_SECTION = 9999
_PLAYERS_TO_A_SPARE_TABLE = 20  # room for a tenth more players


class Hall:
    """The sections' ranges, fixed tables and games still to be played, each by the section's id."""

    def __init__(
        self, sections: Sequence[Tournament], typed: Mapping[int, range | None] | None = None
    ) -> None:
        """`typed` takes the place of the stored ranges."""
        self.sections = sections
        entries = Entry.objects.filter(tournament__in=sections).order_by()
        self.players: dict[int, int] = defaultdict(
            int, entries.values_list("tournament").annotate(Count("pk"))
        )
        self.fixed: dict[int, dict[int, str]] = defaultdict(dict)  # the player's name, by table
        for pk, table, name in entries.filter(fixed_table__gt=0).values_list(
            "tournament", "fixed_table", "name"
        ):
            self.fixed[pk][table or 0] = name
        self.in_use: dict[int, set[int]] = defaultdict(set)  # drafts included
        games = Record.objects.filter(tournament__in=sections, result=Result.PLAYING).order_by()
        for pk, table in games.values_list("tournament", "board").distinct():
            self.in_use[pk].add(table or 0)
        self.settled = _without_overlaps(
            {s.pk: _stored_range(s) for s in sections} if typed is None else typed
        )
        self.ranges = dict(self.settled)  # with those that the others would get if they were paired now
        for section in sections:
            if section.pk not in self.ranges:
                self.ranges[section.pk] = self._first_free_range(section)

    def tables_for(self, section: Tournament) -> Iterator[int]:
        """The tables that the section's games take, in order and without end."""
        fixed = self.fixed_for_others(section)
        busy = {table for pk, tables in self.in_use.items() if pk != section.pk for table in tables}
        spare = (
            table for table in count(max(each.stop for each in self.ranges.values())) if table not in busy
        )
        return (table for table in chain(self.ranges[section.pk], spare) if table not in fixed)

    def fixed_for_others(self, section: Tournament) -> dict[int, str]:
        return {t: name for pk, names in self.fixed.items() if pk != section.pk for t, name in names.items()}

    def games_of(self, section: Tournament) -> int:
        """The most games that a round of its present field can have."""
        return self.players[section.pk] // 2

    def _first_free_range(self, section: Tournament) -> range:
        """The first tables in a row that hold its games, with as much of the room for latecomers as is free."""
        players, fixed = self.players[section.pk], self.fixed_for_others(section)
        room = 0 if offers(section, Feature.SCHEDULE) else ceil(players / _PLAYERS_TO_A_SPARE_TABLE)
        needed, wanted = max(1, players // 2), max(1, ceil(players / 2) + room)
        taken = {table for each in self.ranges.values() for table in each}
        taken.update(t for pk in self.settled for t in self.in_use[pk] if t not in self.fixed[pk])
        for first in count(1):
            if first in taken or (first > 1 and first - 1 not in taken):
                continue
            usable = []
            for table in takewhile(lambda table: table not in taken, count(first)):
                usable += [] if table in fixed else [table]
                if len(usable) == wanted:
                    break
            if len(usable) >= needed:
                break
        return range(first, usable[-1] + 1)


def tables_for(tournament: Tournament) -> Iterator[int]:
    """The board numbers that a round's games take, in order and without end."""
    return Hall(held_with(tournament)).tables_for(tournament) if tournament.congress_id else count(1)


def highest_table(tournament: Tournament) -> int:
    return MAX_TABLE_OF_A_SECTION if tournament.congress_id else MAX_TABLE


def overlap(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))


def in_figures(tables: Iterable[int]) -> str:
    """The numbers with their runs shortened, as "1–4, 7"."""
    runs = ([t for _i, t in run] for _gap, run in groupby(enumerate(sorted(tables)), lambda e: e[1] - e[0]))
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def _stored_range(section: Tournament) -> range | None:
    first, last = section.first_table or 0, section.last_table or 0
    return range(first, last + 1) if 1 <= first <= last <= MAX_TABLE_OF_A_SECTION else None


def _without_overlaps(ranges: Mapping[int, range | None]) -> dict[int, range]:
    """An undo, or a section that joins, can bring a range that is taken. The later section then has none."""
    kept: dict[int, range] = {}
    for pk, tables in ranges.items():
        if tables and not any(overlap(tables, other) for other in kept.values()):
            kept[pk] = tables
    return kept
