"""Article 6: the only tie-break that depends on who else is tied."""

from __future__ import annotations

from fractions import Fraction
from itertools import groupby

from pairing.event import OPEN_GAMES
from pairing.tiebreaks.table import Table


def split_by_encounters(table: Table, tied: list[int]) -> list[list[int]]:
    """The tied players in order, as groups that are still level."""
    if len(tied) == 1:
        return [tied]
    members = set(tied)
    points, unmet = {}, {}
    for tpn in tied:
        results: dict[int, list[Fraction]] = {}
        for _, record, opponent in table.games(tpn):
            if opponent in members and record.result not in OPEN_GAMES:
                results.setdefault(opponent, []).append(Fraction(table.worth[record.result]))
        points[tpn] = sum(sum(each) / len(each) for each in results.values())
        unmet[tpn] = len(tied) - 1 - len(results)
    order = sorted(tied, key=lambda tpn: -points[tpn])
    if not any(unmet.values()):  # 6.2
        groups = [list(group) for _, group in groupby(order, key=points.get)]
        if len(groups) == 1:
            return groups
        return [part for group in groups for part in split_by_encounters(table, group)]
    # 6.3: a player is placed only if no result of the missing games could change it.
    ceilings = [points[tpn] + unmet[tpn] * Fraction(table.event.scoring.win) for tpn in order]
    placed = 0
    while placed < len(order) - 1 and points[order[placed]] > max(ceilings[placed + 1 :]):
        placed += 1
    if not placed:
        return [tied]
    return [[tpn] for tpn in order[:placed]] + split_by_encounters(table, sorted(order[placed:]))
