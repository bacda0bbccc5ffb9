"""Finds an ordinary bracket's best candidate from the bracket alone.

The result is exact. Where the search cannot prove that, it returns None and `weighted_search` takes over.

The bracket is paired with no more floaters than the players below need, and on the assumption that any floater who may
meet one of those can be paired there: each is matched with a stand-in vertex. If the floaters found that way also cost
the following bracket the least possible, no candidate is better, or equally good and earlier in the order.
"""

from pairing._brackets.bracket import Bracket, Candidate
from pairing._brackets.following_bracket import pairs_ideally
from pairing._brackets.system_rules import Rules
from pairing._matching.cheapest import both_ways, find_optimum
from pairing._matching.graph import grouped, members
from pairing._matching.incremental import IncrementalMatching
from pairing._matching.maximum import Matching


def solve_quickly(bracket: Bracket, system_rules: type[Rules]) -> Candidate | None:
    meets, players, budget = bracket.meets_here(), bracket.players, bracket.budget
    if not any(meets[vertex] & players for vertex in members(players)):
        return bracket.candidate([])  # all must float
    graph, stand_ins = bracket.rest.with_stand_ins(meets, players)
    if bracket.moved_down.bit_count() > 1 and Matching(graph, players | stand_ins, budget).unmatched:
        return None  # which the search below would be slow to find

    rules = system_rules(bracket, lone_floater=stand_ins.bit_count() == 1)
    classes = list(rules.pair_classes())
    if stand_ins:
        floating = grouped(players, rules.float_cost)
        for cost, alike in floating.items():
            classes += both_ways(alike, stand_ins, cost - min(floating))  # all candidates pay the least alike
    optimum = find_optimum(graph, players | stand_ins, classes, budget)
    if optimum is None:
        return None
    candidate = bracket.candidate(rules.walk(IncrementalMatching(optimum, budget)))
    return candidate if not stand_ins or pairs_ideally(bracket, candidate.floaters) else None
