"""Direct encounter (article 6), the only tie-break that depends on who else is tied."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container
from decimal import Decimal
from fractions import Fraction
from itertools import groupby

from pairing._event import OPEN_GAMES
from pairing._tiebreaks.steps import TieBreakExplanation, TieBreakStep
from pairing._tiebreaks.table import Table, Term, Working


def encounters(table: Table, tpn: int, among: Container[int], forfeits: bool) -> list[Term]:
    """A player's finished games against those players, each with the points scored."""
    forfeits = forfeits or table.forfeits_are_games
    return [
        Term(number, record, table.points_by_result[record.result], table.points_by_result[record.result])
        for number, record in enumerate(table.records[tpn], 1)
        if record.opponent in among and record.result not in OPEN_GAMES and (forfeits or record.is_game)
    ]


def explain_encounters(table: Table, working: Working) -> TieBreakExplanation:
    """Several games against one opponent count as their mean, so each has its share of that."""
    meetings = Counter(term.record.opponent for term in working.terms)

    def step(term: Term) -> TieBreakStep:
        if (games := meetings[term.record.opponent]) == 1:
            return TieBreakStep(term)
        return TieBreakStep(term._replace(contribution=term.value / games), weight=Decimal(1) / games)

    return TieBreakExplanation(working.value, list(map(step, working.terms)))


def split_by_encounters(table: Table, tied: list[int], forfeits: bool) -> list[list[int]]:
    """The tied players in order, as groups that are still level."""
    if len(tied) == 1:
        return [tied]
    members = set(tied)
    points, unmet = {}, {}
    for tpn in tied:
        results: dict[int | None, list[Fraction]] = {}
        for term in encounters(table, tpn, members, forfeits):
            results.setdefault(term.record.opponent, []).append(Fraction(term.value))
        points[tpn] = sum(sum(each) / len(each) for each in results.values())
        unmet[tpn] = len(tied) - 1 - len(results)
    order = sorted(tied, key=lambda tpn: -points[tpn])
    if table.orders_before_all_have_met or not any(unmet.values()):  # 6.2
        groups = [list(group) for _, group in groupby(order, key=points.get)]
        if len(groups) == 1:
            return groups
        return [part for group in groups for part in split_by_encounters(table, group, forfeits)]
    # 6.3: a player is placed only if no result of the missing games could change it.
    ceilings = [points[tpn] + unmet[tpn] * Fraction(table.event.scoring.win) for tpn in order]
    placed = 0
    while placed < len(order) - 1 and points[order[placed]] > max(ceilings[placed + 1 :]):
        placed += 1
    if not placed:
        return [tied]
    return [[tpn] for tpn in order[:placed]] + split_by_encounters(table, sorted(order[placed:]), forfeits)
