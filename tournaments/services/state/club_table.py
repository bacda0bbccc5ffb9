"""Clubs or federations ranked by their best players, in one tournament or over a congress's sections."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.services import alphabet
from tournaments.services.state.standings import Row, Table
from trf_io._internal import fold


class ClubRow(NamedTuple):
    name: str
    points: Decimal
    places: int  # their sum
    players: list[Row]  # those who count, the best first
    rank: int = 0
    shared: bool = False


@dataclass(frozen=True)
class ClubTable:
    rows: list[ClubRow]
    best: int
    by_federation: bool
    is_final: bool

    @property
    def title(self) -> str:
        return _("Table of federations") if self.by_federation else _("Table of clubs")

    @property
    def heading(self) -> str:
        return _("Federation") if self.by_federation else _("Club")

    @property
    def legend(self) -> str:
        count = ngettext("The best %(count)d player counts.", "The best %(count)d players count.", self.best)
        rule = _(
            "Most points come first, and then the lowest sum of places. "
            "A missing player counts as one place behind the last."
        )
        return f"{count % {'count': self.best}} {rule}"


def club_table(tables: Sequence[Table], best: int, *, by_federation: bool = False) -> ClubTable:
    """A player's place is that in their own section. Those who have no place, or no club, count for nobody."""
    fields = [[row for row in table.rows if row.is_ranked] for table in tables if table.after_round]
    behind_last = max(map(len, fields), default=0) + 1
    members, spellings = defaultdict(list), defaultdict(list)
    for row in (row for field in fields for row in field):
        if name := row.entry.federation if by_federation else row.entry.club_name:
            members[fold(name) or name].append(row)
            spellings[fold(name) or name].append(name)
    clubs = []
    for key, rows in members.items():
        counted = sorted(rows, key=lambda row: (-row.points, row.rank))[:best]
        places = sum(row.rank for row in counted) + behind_last * (best - len(counted))
        commonest = max(sorted(set(spellings[key])), key=spellings[key].count)
        clubs.append(ClubRow(commonest, sum((row.points for row in counted), Decimal(0)), places, counted))
    by_name = alphabet.sort_key()
    clubs.sort(key=lambda club: (-club.points, club.places, by_name(club.name)))
    ranked: list[ClubRow] = []
    for _score, group in groupby(clubs, key=lambda club: (club.points, club.places)):
        level, rank = list(group), len(ranked) + 1
        ranked += [club._replace(rank=rank, shared=len(level) > 1) for club in level]
    return ClubTable(ranked, best, by_federation, all(table.is_final for table in tables))
