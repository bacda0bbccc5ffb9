"""Tie-breaks from a player's own results: article 7."""

from __future__ import annotations

from collections.abc import Callable
from decimal import Decimal

from pairing._event import OPEN_GAMES, ZERO, Colour, Record, Result, running_totals
from pairing._tiebreaks.steps import Source, TieBreakExplanation, TieBreakStep
from pairing._tiebreaks.table import VOLUNTARY, Cut, Table, Term, Working, sum_of_terms


def _per_round(table: Table, tpn: int, measure: Callable[[Record], Decimal | bool]) -> Working:
    numbered = table.counted_rounds(tpn)
    return sum_of_terms(
        [
            Term(n, record, table.points_by_result[record.result], Decimal(measure(record)))
            for n, record in numbered
        ]
    )


def wins(table: Table, tpn: int) -> Working:
    """7.1: the rounds that scored as much as a win, played or not."""
    return _per_round(
        table, tpn, lambda record: table.points_by_result[record.result] == table.event.scoring.win
    )


def games_won(table: Table, tpn: int) -> Working:
    return _per_round(table, tpn, lambda record: record.result is Result.WIN)


def games_with_black(table: Table, tpn: int) -> Working:
    return _per_round(table, tpn, lambda record: record.is_game and record.colour is Colour.BLACK)


def games_won_with_black(table: Table, tpn: int) -> Working:
    return _per_round(
        table, tpn, lambda record: record.result is Result.WIN and record.colour is Colour.BLACK
    )


def rounds_elected_to_play(table: Table, tpn: int) -> Working:
    return _per_round(table, tpn, lambda record: record.result not in VOLUNTARY)


def standard_points(table: Table, tpn: int) -> Working:
    """7.7: 1 for each round that scored more than the scheduled opponent, and ½ for each that scored the same.

    A round without an opponent is compared with a draw.
    """
    terms = []
    for number, record in table.counted_rounds(tpn):
        points = table.points_by_result[record.result]
        standard = (points.compare(_points_to_beat(table, number, record)) + 1) / 2
        terms.append(Term(number, record, points, ZERO if record.result in OPEN_GAMES else standard))
    return sum_of_terms(terms)


def _points_to_beat(table: Table, round_number: int, record: Record) -> Decimal:
    if not record.opponent:
        return table.event.scoring.draw
    return table.points_by_result[table.records[record.opponent][round_number - 1].result]


def explain_standard_points(table: Table, working: Working) -> TieBreakExplanation:
    def step(term: Term) -> TieBreakStep:
        if term.record.result in OPEN_GAMES:
            return TieBreakStep(term)
        source = Source.COMPARED_WITH_OPPONENT if term.record.opponent else Source.COMPARED_WITH_DRAW
        return TieBreakStep(term, source, _points_to_beat(table, term.round, term.record))

    return TieBreakExplanation(working.value, list(map(step, working.terms)))


def progressive_score(table: Table, tpn: int, low: int = 0) -> Working:
    records = table.records[tpn]
    running = zip(records, running_totals(records, table.points_by_result)[1:], strict=True)
    return sum_of_terms(
        [
            Term(n, record, score, score, cut=Cut.EARLY if n <= low else None)
            for n, (record, score) in enumerate(running, 1)
        ]
    )


def pairing_number(table: Table, tpn: int) -> Working:
    return Working(Decimal(tpn))
