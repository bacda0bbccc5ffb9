"""A tie-break's calculation as steps that can be checked by hand.

The function that builds a tie-break's steps is in the same module as its rule. Steps are built for one player on
request, never for the whole standings.
"""

from __future__ import annotations

from decimal import Decimal
from enum import Enum, auto
from typing import NamedTuple

from pairing._event import ZERO
from pairing._ratings import Performance
from pairing._tiebreaks.table import Table, Term, Working


class Source(Enum):
    """Where a round's value comes from, if it is not simply what the standings show."""

    DUMMY_FOR_FORFEIT = auto()  # 16.4: the player's own points, capped by the scheduled opponent's
    DUMMY_FOR_BYE = auto()  # 16.4: the player's own points, capped by a draw in every round
    ADJUSTED_SCORE = auto()  # 16.3: the opponent's last missed rounds count as draws
    OPPONENTS_POINTS = auto()  # the value is derived from the opponent's points, but is not equal to them
    COMPARED_WITH_OPPONENT = auto()  # 7.7: the round's points, against the scheduled opponent's
    COMPARED_WITH_DRAW = auto()  # 7.7: the round's points, against those of a draw


class TieBreakStep(NamedTuple):
    """One round's term, with the figures that it is calculated from."""

    term: Term
    source: Source | None = None
    opponents_points: Decimal | None = None  # as in the standings; for 7.7, those that are compared with
    weight: Decimal | None = (
        None  # what multiplies the value: the player's points, or the game's share in a mean
    )
    expected_score: Decimal | None = None


class Mean(NamedTuple):
    total: Decimal
    rounds: int


class PerfectPerformance(NamedTuple):
    """The player's score, with the expected scores at the rating found and at one rating point less."""

    score: Decimal
    games: int
    expected: Decimal
    expected_below: Decimal


class TieBreakExplanation(NamedTuple):
    value: Decimal | None
    steps: list[TieBreakStep]
    conclusion: Mean | Performance | PerfectPerformance | None = None  # None where the value is the sum
    limit: Decimal | None = None  # Koya: the points that an opponent needs in order to count


def explain_sum(table: Table, working: Working) -> TieBreakExplanation:
    return TieBreakExplanation(working.value, list(map(TieBreakStep, working.terms)))


def explain_mean(table: Table, working: Working) -> TieBreakExplanation:
    kept = [term.contribution for term in working.terms if not term.cut]
    return explain_sum(table, working)._replace(conclusion=Mean(sum(kept, ZERO), len(kept)) if kept else None)
