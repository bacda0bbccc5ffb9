"""The round robin: rounds from the Berger table, and standings as C.05 6.6 and C.07 15.2 have them."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from pairing._engine import Board, Pairing, Progress
from pairing._errors import InvalidEvent
from pairing._event import (
    OPEN_GAMES,
    Colour,
    Event,
    Format,
    Record,
    RoundRobin,
    early_leavers,
)
from pairing._formats.interface import FormatRules
from pairing._messages import Message
from pairing._round_robin import berger
from pairing._search_limits import Limits
from pairing._validation import check_next_round
from pairing._wording import error_text
from pairing._wording.log_text import Log

if TYPE_CHECKING:
    from pairing._tiebreaks import TieBreak
    from pairing._tiebreaks.table import Table


class _RoundRobinRules(FormatRules):
    name = "round robin"
    odd_one_out_name = "rest"
    default_tiebreaks = ("DE", "WIN", "SB", "KS")
    has_schedule = True

    def scheduled_rounds(self, format: Format, players: int) -> int:
        return berger.round_count(players, _checked(format).cycles)

    def generated_like(self, format: Format) -> RoundRobin:
        return replace(_checked(format), custom=False, withdrawn=frozenset())

    def next_round(self, event: Event, limits: Limits, progress: Progress | None, explain: bool) -> Pairing:
        format, tpns, number = _checked(event.format), sorted(event.by_tpn), event.rounds_paired + 1
        if format.custom:
            raise InvalidEvent(error_text.CUSTOM_SCHEDULE())
        if len(event.players) < 2:
            raise InvalidEvent(error_text.TOO_FEW_FOR_ROUND_ROBIN())
        last = self.scheduled_rounds(format, len(event.players))
        check_next_round(replace(event, rounds=last), needs_results=False)
        pairs, resting = berger.scheduled_round(len(tpns), format, number)
        boards = tuple(Board(tpns[white - 1], tpns[black - 1]) for white, black in pairs)
        log = Log(None, f"Round {number} of {last}, by the Berger table for {len(tpns)} players.\n")
        return Pairing(number, None, boards, tpns[resting - 1] if resting else None, log)

    def expected_round(self, event: Event, number: int, limits: Limits) -> Pairing:
        """A schedule of the event's own, or a round beyond the table, may have any game that is still due."""
        format = _checked(event.format)
        if not format.custom and number <= self.scheduled_rounds(format, len(event.players)):
            return super().expected_round(event, number, limits)
        log = Log(
            None, f"No table gives round {number}. Its games are right unless a pair meets too often.\n"
        )
        return Pairing(number, None, _games_still_due(event, number, format.cycles), None, log)

    def paired_by(self, event: Event, number: int) -> str:
        return "own schedule" if _checked(event.format).custom else "Berger table"

    def is_odd_one_out(self, event: Event, record: Record | None) -> bool:
        return not _checked(event.format).custom and (record is None or record.opponent is None)

    def standings_round(self, event: Event) -> int:
        """Every result counts at once, even of a game that was played out of turn."""
        decided = (
            number
            for player in event.players
            for number, record in enumerate(player.records, 1)
            if record and record.opponent and record.result not in OPEN_GAMES
        )
        return max(decided, default=0)

    def table(self, event: Event, rounds: int) -> Table:
        from pairing._round_robin.tiebreak_table import (
            RoundRobinTable,  # pairing starts without the tie-breaks
        )

        return RoundRobinTable(event, rounds, _checked(event.format).cycles, self.not_ranked(event))

    def objection(self, tiebreak: TieBreak) -> Message | None:
        """C.07 8: everyone has the same opponents, so no kind of Buchholz may be used."""
        return error_text.NO_BUCHHOLZ(code=tiebreak.code) if tiebreak.article.startswith("8.") else None

    def withdrawn(self, format: Format) -> frozenset[int]:
        return _checked(format).withdrawn

    def with_withdrawn(self, format: Format, tpns: frozenset[int]) -> RoundRobin:
        return replace(_checked(format), withdrawn=tpns)

    def not_ranked(self, event: Event) -> frozenset[int]:
        return early_leavers(event, _checked(event.format))


def _checked(format: Format) -> RoundRobin:
    assert isinstance(format, RoundRobin)
    if format.cycles < 1:
        raise InvalidEvent("A round robin needs at least one cycle.")
    return format


def _games_still_due(event: Event, number: int, cycles: int) -> tuple[Board, ...]:
    """The recorded boards of a round, without those whose players had already met once for each cycle."""
    boards = []
    for player in event.players:
        *earlier, (_, opponent, colour, _) = player.history(number)
        if opponent and player.tpn < opponent and sum(each.opponent == opponent for each in earlier) < cycles:
            boards.append(
                Board(opponent, player.tpn) if colour is Colour.BLACK else Board(player.tpn, opponent)
            )
    return tuple(boards)


RULES = _RoundRobinRules()
