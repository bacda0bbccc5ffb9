"""The exact solver that the engine is compared with on fields too large for the literal rules.

Each bracket is one weighted matching over the whole field, with a weight for every single pair, and with the order of
candidates as further digits. It shares the criteria's costs with the engine, and none of its searching.
"""

from functools import cache, partial

from pairing._engine import run_search
from pairing._matching.graph import bits, members, without_edges_between
from pairing._search import Search, Step
from pairing._search_limits import NO_LIMITS
from tests.pairing.weighted.min_cost import cheapest_matching
from tests.pairing.weighted.order import EARLIEST


def pair_by_weights(event):
    return run_search(_WeightedSearch(event, NO_LIMITS))[0]


class _WeightedSearch(Search):
    def best_step(self, bracket):
        def attempt(rules):
            earliest = EARLIEST[self.event.system_for(self.round)]
            return bracket.candidate(earliest(bracket, partial(_solve, rules)))

        rules = self.system.rules(bracket, lone_floater=bracket.players.bit_count() % 2 == 1)
        candidate = attempt(rules)
        if rules.assumes_lone_floater and candidate.floaters.bit_count() > 1:
            candidate = attempt(self.system.rules(bracket, lone_floater=False))
        return Step(bracket, candidate, weighted=True)


def _solve(rules, order, fixed=(), floating=0):
    """The pairs of the earliest best candidate, apart from the `fixed` ones; the `floating` stay unpaired."""
    bracket = rules.bracket
    inside = bracket.players & ~bits(vertex for pair in fixed for vertex in pair)
    meets = without_edges_between(bracket.meets, bracket.moved_down, bracket.moved_down)
    meets = without_edges_between(meets, floating, inside)
    top = inside if bracket.is_last else inside | bracket.following(0).residents
    everyone = inside | bracket.rest.players
    float_cost = cache(lambda vertex: rules.float_cost(vertex) << order.bits if inside >> vertex & 1 else 0)
    next_cost = cache(lambda vertex: 0 if bracket.is_last else rules.next_float_cost(vertex) << order.bits)

    def cost(first, second):
        if inside >> first & inside >> second & 1:
            return (rules.pair_cost(first, second) << order.bits) + order.weight(first, second)
        leaving = [vertex for vertex in (first, second) if top >> vertex & 1]
        return float_cost(first) + float_cost(second) + (next_cost(leaving[0]) if len(leaving) == 1 else 0)

    costs = {vertex: {} for vertex in members(everyone)}
    for first, row in costs.items():
        for second in members(meets[first] & everyone >> first << first):
            row[second] = costs[second][first] = cost(first, second)
    partner = cheapest_matching(costs)
    return [(v, partner[v]) for v in members(inside) if inside >> partner[v] & 1 and v < partner[v]]
