"""Finds any bracket's best candidate, among the cheapest ways to pair all the players who are left.

An edge inside the bracket is a pair, and an edge out of it a floater; likewise for the following bracket.
"""

from collections.abc import Iterator

from pairing._brackets.bracket import Bracket, Candidate
from pairing._brackets.following_bracket import following_classes
from pairing._brackets.system_rules import Rules
from pairing._matching.cheapest import EdgeClass, both_ways, find_optimum
from pairing._matching.graph import grouped, highest, members
from pairing._matching.incremental import IncrementalMatching


def solve_by_weights(bracket: Bracket, system_rules: type[Rules]) -> Candidate:
    rules = system_rules(bracket, lone_floater=bracket.players.bit_count() % 2 == 1)
    best = _best_matchings(rules)
    floaters = sum(not bracket.players >> best.mate[vertex] & 1 for vertex in members(bracket.players))
    if rules.assumes_lone_floater and floaters > 1:
        rules = system_rules(bracket, lone_floater=False)
        best = _best_matchings(rules)
    return bracket.candidate(rules.walk(best))


def _best_matchings(rules: Rules) -> IncrementalMatching:
    bracket = rules.bracket
    players = bracket.players | bracket.rest.players
    optimum = find_optimum(
        bracket.meets_here(), players, _classes(rules), bracket.budget, _first_duals(rules)
    )
    assert optimum, "the brackets above have left the round completable"
    return IncrementalMatching(optimum, bracket.budget)


def _classes(rules: Rules) -> Iterator[EdgeClass]:
    bracket = rules.bracket
    yield from rules.pair_classes()
    floating = grouped(bracket.players, rules.float_cost)
    if bracket.is_last:
        for cost, alike in floating.items():
            yield from both_ways(alike, bracket.rest.players, cost)
        return
    following = bracket.following(0)
    for cost, alike in floating.items():  # those of one cost have one score
        yield from both_ways(alike, following.residents, cost)
        yield from both_ways(alike, following.rest.players, cost + rules.next_float_cost(highest(alike)))
    yield from following_classes(rules, following)


def _first_duals(rules: Rules) -> dict[int, int]:
    """Start from all moved-down players floating through both brackets, which changes only the speed.

    Where hundreds of club-mates have moved down, most of them do. The search then spends no step on their classes.
    """
    bracket = rules.bracket
    if bracket.is_last or not bracket.moved_down:
        return {}
    duals = grouped(
        bracket.moved_down, lambda vertex: rules.float_cost(vertex) + rules.next_float_cost(vertex)
    )
    return duals | {-max(duals): bracket.residents | bracket.following(0).residents}
