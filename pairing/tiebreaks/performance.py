"""Tie-breaks from ratings: article 10, with the tables of B.02 8.1."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Decimal

from pairing.event import Result
from pairing.tiebreaks.table import Table, Term, Working, averaged, with_cuts

# B.02 8.1.1: the rating difference for a score of 50, 51, ... 100 per cent.
_DIFFERENCES = (
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141, 149, 158, 166, 175,
    184, 193, 202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322, 336, 351, 366, 383, 401, 422, 444,
    470, 501, 538, 589, 677, 800,
)  # fmt: skip
# B.02 8.1.2: the largest gap at which the higher-rated player expects 50, 51, ... 99 per cent.
_GAPS = (
    3, 10, 17, 25, 32, 39, 46, 53, 61, 68, 76, 83, 91, 98, 106, 113, 121, 129, 137, 145, 153, 162, 170, 179,
    188, 197, 206, 215, 225, 235, 245, 256, 267, 278, 290, 302, 315, 328, 344, 357, 374, 391, 411, 432, 456,
    484, 517, 559, 619, 735,
)  # fmt: skip
_PER_CENT = {Result.WIN: 100, Result.DRAW: 50, Result.LOSS: 0}


def expected_per_cent(rating: int, opponent: int) -> int:
    above_half = bisect_left(_GAPS, abs(rating - opponent))
    return 50 + above_half if rating >= opponent else 50 - above_half


def _whole(number: Decimal) -> Decimal:
    return number.to_integral_value(ROUND_HALF_UP)


def _mean_over_games(
    table: Table, tpn: int, measure: Callable[[int], Decimal | int | None], low: int = 0, high: int = 0
) -> Working:
    terms = [
        Term(number, record, Decimal(value), Decimal(value))
        for number, record, opponent in table.games(tpn)
        if record.result in _PER_CENT and (value := measure(opponent)) is not None
    ]
    mean = averaged(with_cuts(terms, low, high))
    return mean if mean.value is None else mean._replace(value=_whole(mean.value))


def average_rating(table: Table, tpn: int, low: int = 0, high: int = 0) -> Working:
    return _mean_over_games(table, tpn, lambda opponent: table.event.by_tpn[opponent].rating, low, high)


def performance(table: Table, tpn: int) -> Working:
    average, terms = average_rating(table, tpn)
    if average is None:
        return Working(None)
    per_cent = int(_whole(Decimal(sum(_PER_CENT[term.record.result] for term in terms)) / len(terms)))
    difference = _DIFFERENCES[abs(per_cent - 50)]
    return Working(average + difference if per_cent >= 50 else average - difference, terms)


def perfect_performance(table: Table, tpn: int) -> Working:
    terms = average_rating(table, tpn).terms
    if not terms:
        return Working(None)
    ratings = [int(term.value) for term in terms]
    scored = sum(_PER_CENT[term.record.result] for term in terms)
    candidates = range(min(ratings) - 800, max(ratings) + 801)
    least = bisect_left(candidates, scored, key=lambda own: sum(expected_per_cent(own, r) for r in ratings))
    return Working(Decimal(candidates[least]), terms)


def average_performance(table: Table, tpn: int) -> Working:
    return _mean_over_games(table, tpn, table.values_of(performance).get)


def average_perfect_performance(table: Table, tpn: int) -> Working:
    return _mean_over_games(table, tpn, table.values_of(perfect_performance).get)


def own_rating(table: Table, tpn: int) -> Working:
    rating = table.event.by_tpn[tpn].rating
    return Working(Decimal(rating) if rating else None)
