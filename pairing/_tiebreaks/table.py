"""The cross table after a given round, from which every tie-break is calculated."""

from __future__ import annotations

from collections.abc import Callable
from decimal import Decimal
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from pairing._event import OPEN_GAMES, ZERO, Event, Record, Result, bonus_after

# 16.1.2: voluntary unplayed rounds.
VOLUNTARY = frozenset({Result.HALF_BYE, Result.ZERO_BYE, Result.FORFEIT_LOSS})


class Cut(Enum):
    """Why a round is left out."""

    LOWEST = auto()
    UNPLAYED = auto()  # 16.5: a voluntary unplayed round, in place of the lowest
    LOWEST_NOT_UNPLAYED = auto()  # 16.5: a voluntary unplayed round stays, since it contributes less
    HIGHEST = auto()
    EARLY = auto()  # the progressive score's first rounds


class Term(NamedTuple):
    """One round's part in a tie-break.

    `value` is what the round is measured by, such as the opponent's adjusted score or rating, and
    `contribution` what it adds to the sum or the mean.
    """

    round: int
    record: Record
    value: Decimal
    contribution: Decimal
    dummy: bool = False  # an unplayed round, valued as a game against a dummy (16.4)
    cut: Cut | None = None


class Working(NamedTuple):
    """The calculation of one player's tie-break: its value, or None if it has none, and each round's term."""

    value: Decimal | None
    terms: tuple[Term, ...] = ()
    limit: Decimal | None = None  # Koya's


class Table:
    """Every player's records and score after a given round. An open game counts as a meeting, with no points yet.

    These are a Swiss's rules. Another format has a subclass.
    """

    forfeits_are_games = False  # as if each tie-break that takes /P had it
    orders_before_all_have_met = False  # whether direct encounter goes by 6.2 where a Swiss has 6.3

    def __init__(self, event: Event, rounds: int, records: dict[int, list[Record]] | None = None) -> None:
        self.event = event
        self.rounds = rounds
        self.records = records or {player.tpn: player.history(rounds) for player in event.players}
        self.points_by_result = event.scoring.points | dict.fromkeys(OPEN_GAMES, ZERO)
        self.scores = {
            tpn: sum([self.points_by_result[record.result] for record in own], ZERO)
            for tpn, own in self.records.items()
        }
        self._values: dict[Callable[[Table, int], Working], dict[int, Decimal | None]] = {}

    @cached_property
    def scores_with_bonus(self) -> dict[int, Decimal]:
        """The scores for a dummy (16.4) and for Koya's limit (9.2). Other tie-breaks count the rounds alone."""
        return {
            player.tpn: self.scores[player.tpn] + bonus_after(player, self.rounds, for_pairing=True)
            for player in self.event.players
        }

    @cached_property
    def adjusted_scores(self) -> dict[int, Decimal]:
        """16.3: each score as it counts for the player's opponents.

        A requested bye counts as a draw if every later round is also a voluntary unplayed round.
        """
        adjusted = dict(self.scores)
        for tpn, own in self.records.items():
            for record in reversed(own):
                if record.result not in VOLUNTARY:
                    break
                if record.result is not Result.FORFEIT_LOSS:
                    adjusted[tpn] += self.event.scoring.draw - self.points_by_result[record.result]
        return adjusted

    @cached_property
    def with_last_round_drawn(self) -> Table:
        """8.3: as if every pairing of the event's last round were a drawn game."""
        if self.rounds < self.event.rounds:
            return self
        drawn = {
            tpn: [*own[:-1], own[-1]._replace(result=Result.DRAW)] if own and own[-1].opponent else own
            for tpn, own in self.records.items()
        }
        return Table(self.event, self.rounds, drawn)

    @property
    def rounds_for_koya(self) -> int:
        """9.2: the number of wins that make the maximum score."""
        return self.rounds

    def counted_rounds(self, tpn: int) -> list[tuple[int, Record]]:
        """The number and record of each of a player's rounds that has a term in a sum."""
        return list(enumerate(self.records[tpn], 1))

    def values_of(self, work: Callable[[Table, int], Working]) -> dict[int, Decimal | None]:
        """Every player's value of a tie-break, by TPN. Cached, since some tie-breaks average it over opponents."""
        if work not in self._values:
            self._values[work] = {tpn: work(self, tpn).value for tpn in self.records}
        return self._values[work]

    def games(self, tpn: int) -> list[tuple[int, Record, int]]:
        """The round, record and opponent of each of a player's games."""
        numbered = enumerate(self.records[tpn], 1)
        return [
            (number, record, record.opponent)
            for number, record in numbered
            if record.opponent and record.is_game
        ]


def sum_of_terms(terms: list[Term]) -> Working:
    return Working(sum([term.contribution for term in terms if not term.cut], ZERO), tuple(terms))


def mean_of_terms(terms: list[Term]) -> Working:
    kept = [term.contribution for term in terms if not term.cut]
    return Working(sum(kept, ZERO) / len(kept) if kept else None, tuple(terms))


def with_cuts(terms: list[Term], low: int, high: int) -> list[Term]:
    """14 and 16.5: the terms, with the `low` lowest and `high` highest marked as cut.

    A low cut removes a voluntary unplayed round instead, unless that contributes less than the lowest term.
    """
    if not low and not high:
        return terms
    left, cuts = list(terms), {}
    for _ in range(min(low, len(left))):
        taken, why = min(left, key=lambda term: (term.value, term.contribution)), Cut.LOWEST
        if voluntary := [term for term in left if term.dummy and term.record.result in VOLUNTARY]:
            unplayed = min(voluntary, key=lambda term: (term.contribution, term.value))
            if unplayed.contribution >= taken.contribution:
                taken, why = unplayed, Cut.UNPLAYED
            elif taken not in voluntary:
                why = Cut.LOWEST_NOT_UNPLAYED
        left.remove(taken)
        cuts[taken.round] = why
    for _ in range(min(high, len(left))):
        left.remove(taken := max(left, key=lambda term: (term.value, term.contribution)))
        cuts[taken.round] = Cut.HIGHEST
    return [term._replace(cut=cuts[term.round]) if term.round in cuts else term for term in terms]
