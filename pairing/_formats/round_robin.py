"""The round robin: rounds from the Berger table, and tie-breaks as C.07 15.2 has them."""

from __future__ import annotations

from dataclasses import replace
from decimal import Decimal
from functools import cached_property

from pairing._engine import Board, Pairing, Progress
from pairing._errors import InvalidEvent
from pairing._event import ABSENT, GAMES, OPEN_GAMES, ZERO, Event, Record, Result, RoundRobin
from pairing._formats.interface import FormatRules
from pairing._messages import Message
from pairing._round_robin import berger
from pairing._search_limits import Limits
from pairing._tiebreaks import TieBreak
from pairing._tiebreaks.table import Table
from pairing._validation import check_next_round
from pairing._wording import error_text
from pairing._wording.log_text import Log

_PLAYED = GAMES - OPEN_GAMES


class _RoundRobinRules(FormatRules):
    default_tiebreaks = ("DE", "WIN", "SB", "KS")

    def next_round(self, event: Event, limits: Limits, progress: Progress | None, explain: bool) -> Pairing:
        format, tpns, number = _format_of(event), sorted(event.by_tpn), event.rounds_paired + 1
        check_next_round(event, needs_results=False)
        if format.custom:
            raise InvalidEvent(error_text.CUSTOM_SCHEDULE())
        if len(tpns) < 2:
            raise InvalidEvent(error_text.TOO_FEW_FOR_ROUND_ROBIN())
        if number > (last := berger.round_count(len(tpns), format.cycles)):
            raise InvalidEvent(error_text.ALL_PAIRED(round=last))
        pairs, resting = berger.scheduled_round(len(tpns), format, number)
        boards = tuple(Board(tpns[white - 1], tpns[black - 1]) for white, black in pairs)
        log = Log(None, f"Round {number} of {last}, by the Berger table for {len(tpns)} players.\n")
        return Pairing(number, None, boards, tpns[resting - 1] if resting else None, log)

    def is_odd_one_out(self, record: Record | None) -> bool:
        return record is None or record.opponent is None

    def table(self, event: Event, rounds: int) -> Table:
        return _RoundRobinTable(event, rounds, self.not_ranked(event))

    def objection(self, tiebreak: TieBreak) -> Message | None:
        """C.07 8: everyone has the same opponents, so no kind of Buchholz may be used."""
        return error_text.NO_BUCHHOLZ(code=tiebreak.code) if tiebreak.article.startswith("8.") else None

    def not_ranked(self, event: Event) -> frozenset[int]:
        """C.05 6.6: those who withdrew having played under half of their games at the board."""
        format = _format_of(event)
        scheduled = format.cycles * (len(event.players) - 1)
        return frozenset(
            player.tpn
            for player in event.players
            if player.tpn in format.withdrawn
            and 2 * sum(record.result in _PLAYED for record in player.records if record) < scheduled
        )


class _RoundRobinTable(Table):
    """A rest is no round at all. Nor is a game that is yet to be played, or one against a player who is not ranked."""

    forfeits_are_games = True
    orders_before_all_have_met = True

    def __init__(self, event: Event, rounds: int, not_ranked: frozenset[int]) -> None:
        def counts(record: Record) -> bool:
            return (
                bool(record.opponent)
                and record.opponent not in not_ranked
                and record.result not in OPEN_GAMES
            )

        ranked = tuple(player for player in event.players if player.tpn not in not_ranked)
        records = {
            player.tpn: [record if counts(record) else ABSENT for record in player.history(rounds)]
            for player in ranked
        }
        scoring = replace(event.scoring, zero_bye=ZERO)
        super().__init__(replace(event, players=ranked, scoring=scoring), rounds, records)

    @cached_property
    def adjusted_scores(self) -> dict[int, Decimal]:
        return self.scores

    @property
    def rounds_for_koya(self) -> int:
        return _format_of(self.event).cycles * (len(self.event.players) - 1)

    def counted_rounds(self, tpn: int) -> list[tuple[int, Record]]:
        return [each for each in super().counted_rounds(tpn) if each[1].result is not Result.ZERO_BYE]


def _format_of(event: Event) -> RoundRobin:
    assert isinstance(event.format, RoundRobin)
    return event.format


RULES = _RoundRobinRules()
