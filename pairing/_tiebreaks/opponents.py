"""Tie-breaks from the opponents' results: articles 8 and 9."""

from __future__ import annotations

from decimal import Decimal

from pairing._event import FORFEITS, GAMES, ZERO
from pairing._tiebreaks.steps import Source, TieBreakExplanation, TieBreakStep
from pairing._tiebreaks.table import VOLUNTARY, Table, Term, Working, mean_of_terms, sum_of_terms, with_cuts


def _opponent_terms(table: Table, tpn: int, *, weighted: bool, forfeits: bool) -> list[Term]:
    """One term per round: the opponent's adjusted score, times the player's points in that round if `weighted`."""
    adjusted, own_score = table.adjusted_scores, table.scores_with_bonus[tpn]
    bye_cap = table.event.scoring.draw * table.rounds
    terms, forfeits = [], forfeits or table.forfeits_are_games
    for number, record in table.counted_rounds(tpn):
        value = adjusted[record.opponent] if record.opponent else bye_cap
        if dummy := not (record.opponent if forfeits else record.result in GAMES):
            value = min(value, own_score)  # 16.4
        terms.append(
            Term(
                number,
                record,
                value,
                value * table.points_by_result[record.result] if weighted else value,
                dummy,
            )
        )
    return terms


def buchholz(table: Table, tpn: int, low: int = 0, high: int = 0, forfeits: bool = False) -> Working:
    return sum_of_terms(with_cuts(_opponent_terms(table, tpn, weighted=False, forfeits=forfeits), low, high))


def buchholz_value(table: Table, tpn: int, low: int = 0, high: int = 0, forfeits: bool = False) -> Decimal:
    """The value of `buchholz` without its terms, which take most of its time."""
    adjusted, records = table.adjusted_scores, table.records[tpn]
    met = GAMES | FORFEITS if forfeits else GAMES
    values = [adjusted[opponent] for result, opponent, _, _ in records if opponent and result in met]
    voluntary: list[Decimal] = []
    if len(values) < len(records):
        for record in records:
            if not (record.opponent and record.result in met):
                cap = (
                    adjusted[record.opponent] if record.opponent else table.event.scoring.draw * table.rounds
                )
                dummy = min(cap, table.scores_with_bonus[tpn])  # 16.4
                (voluntary if record.result in VOLUNTARY else values).append(dummy)
    values += voluntary
    for _ in range(min(low, len(values))):
        values.remove(lowest := min(voluntary or values))  # 16.5
        if voluntary:
            voluntary.remove(lowest)
    for _ in range(min(high, len(values))):
        values.remove(max(values))
    return sum(values, ZERO)


def fore_buchholz(table: Table, tpn: int, low: int = 0, high: int = 0, forfeits: bool = False) -> Working:
    return buchholz(table.with_last_round_drawn, tpn, low, high, forfeits)


def sonneborn_berger(table: Table, tpn: int, low: int = 0, high: int = 0, forfeits: bool = False) -> Working:
    return sum_of_terms(with_cuts(_opponent_terms(table, tpn, weighted=True, forfeits=forfeits), low, high))


def average_buchholz(table: Table, tpn: int, fore: bool = False) -> Working:
    values = table.values_of(fore_buchholz if fore else buchholz)
    games = [(number, record, values[opponent] or ZERO) for number, record, opponent in table.games(tpn)]
    return mean_of_terms([Term(number, record, value, value) for number, record, value in games])


def koya(table: Table, tpn: int, half_points: int = 0) -> Working:
    """9.2: the points scored against opponents who have at least half the maximum. `half_points` moves that limit."""
    limit = (table.event.scoring.win * table.rounds_for_koya + half_points) / 2
    terms = []
    for number, record in enumerate(table.records[tpn], 1):
        if record.opponent:
            score = table.scores_with_bonus[record.opponent]
            terms.append(
                Term(number, record, score, table.points_by_result[record.result] if score >= limit else ZERO)
            )
    return sum_of_terms(terms)._replace(limit=limit)


def explain_buchholz(table: Table, working: Working) -> TieBreakExplanation:
    return TieBreakExplanation(
        working.value, [_step(table, term, Source.ADJUSTED_SCORE) for term in working.terms]
    )


def explain_fore_buchholz(table: Table, working: Working) -> TieBreakExplanation:
    return TieBreakExplanation(
        working.value, [_step(table, term, Source.OPPONENTS_POINTS) for term in working.terms]
    )


def explain_sonneborn_berger(table: Table, working: Working) -> TieBreakExplanation:
    steps = explain_buchholz(table, working).steps
    return TieBreakExplanation(
        working.value, [s._replace(weight=table.points_by_result[s.term.record.result]) for s in steps]
    )


def explain_koya(table: Table, working: Working) -> TieBreakExplanation:
    return TieBreakExplanation(
        working.value,
        [TieBreakStep(t, Source.OPPONENTS_POINTS, t.value) for t in working.terms],
        limit=working.limit,
    )


def _step(table: Table, term: Term, if_different: Source) -> TieBreakStep:
    """The step for a term of `_opponent_terms`, with the reason if its value is not the opponent's points."""
    opponent = term.record.opponent
    if not opponent:
        return TieBreakStep(term, Source.DUMMY_FOR_BYE)
    if term.dummy:
        return TieBreakStep(term, Source.DUMMY_FOR_FORFEIT)
    points = table.scores[opponent]
    return TieBreakStep(term, None if term.value == points else if_different, points)
