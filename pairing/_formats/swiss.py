"""The Swiss: each round is a search, and unplayed rounds count in tie-breaks by C.07 16."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pairing._engine import Pairing, Progress, search_round
from pairing._event import Event, Record, Result
from pairing._formats.interface import FormatRules
from pairing._search_limits import Limits

if TYPE_CHECKING:
    from pairing._tiebreaks.table import Table


class _SwissRules(FormatRules):
    name = "Swiss"
    odd_one_out_name = "bye"
    default_tiebreaks = ("BH/C1", "BH", "SB")

    def next_round(self, event: Event, limits: Limits, progress: Progress | None, explain: bool) -> Pairing:
        return search_round(event, limits, progress, explain)

    def paired_by(self, event: Event, number: int) -> str:
        return event.system_for(number).title()

    def is_odd_one_out(self, event: Event, record: Record | None) -> bool:
        return record is not None and record.result is Result.ALLOCATED_BYE

    def standings_round(self, event: Event) -> int:
        if not (last := event.rounds_paired):
            return 0
        records = (player.record(last) for player in event.players)
        is_unplayed = all(record.result is Result.PLAYING for record in records if record and record.opponent)
        return last - 1 if is_unplayed else last

    def table(self, event: Event, rounds: int) -> Table:
        from pairing._tiebreaks.table import Table  # a search starts without the tie-breaks

        return Table(event, rounds)


RULES = _SwissRules()
