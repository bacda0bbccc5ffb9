"""The graph algorithms against networkx."""

from itertools import combinations
from random import Random

import networkx
import pytest

from pairing import Limits
from pairing._matching.cheapest import EdgeClass, both_ways, find_optimum
from pairing._matching.graph import bits, lowest, members, without_edges_between
from pairing._matching.incremental import IncrementalMatching
from pairing._matching.maximum import Matching
from pairing._search_limits import Budget
from tests.pairing.weighted.min_cost import cheapest_matching


def random_graphs(count, most_vertices, most_cost=1):
    for seed in range(count):
        random = Random(seed)
        size, density = random.randint(2, most_vertices), random.choice([0.1, 0.2, 0.4, 0.9])
        graph = networkx.empty_graph(size)
        for u, v in combinations(range(size), 2):
            if random.random() < density:
                graph.add_edge(u, v, weight=random.randint(0, most_cost))
        yield graph


def matched(graph):
    return Matching([bits(graph[vertex]) for vertex in graph], bits(graph), Budget(Limits()))


def most_pairs(graph, without=()):
    return len(networkx.max_weight_matching(graph.subgraph(set(graph) - set(without)), True, weight=None))


def least_cost(graph):
    pairs = networkx.min_weight_matching(graph)
    return sum(graph.edges[pair]["weight"] for pair in pairs) if 2 * len(pairs) == len(graph) else None


def optimum_of(graph, duals=None):
    classes = [EdgeClass(1 << u, 1 << v, edge["weight"]) for u in graph for v, edge in graph[u].items()]
    return find_optimum(
        [bits(graph[vertex]) for vertex in graph], bits(graph), classes, Budget(Limits()), duals
    )


def cost_of(graph, partner):
    assert all(partner[partner[vertex]] == vertex for vertex in graph)
    return sum(graph.edges[vertex, partner[vertex]]["weight"] for vertex in graph) // 2


def perfect_matchings(graph, vertices):
    if not vertices:
        yield {}
    for other in set(graph[first := min(vertices)]) & vertices if vertices else ():
        yield from (
            {first: other, other: first} | rest
            for rest in perfect_matchings(graph, vertices - {first, other})
        )


def graphs_with_their_cheapest_matchings(count):
    """Clusters of an odd size that are cheap inside, so that most optima have odd sets, some of them nested."""
    for seed in range(count):
        random = Random(seed)
        size, widths = random.choice(
            [(8, (3,)), (10, (5,)), (12, (3, 9)), (12, (7,)), (14, (7,)), (14, (5,))]
        )
        order, graph = random.sample(range(size), size), networkx.empty_graph(size)
        for (one, u), (other, v) in combinations(enumerate(order), 2):
            apart = sum(one // width != other // width for width in widths)
            if random.random() < (0.3 if apart else 0.9 if widths[0] == 3 else 0.55):
                graph.add_edge(u, v, weight=apart)
        if matchings := list(perfect_matchings(graph, set(graph))):
            least = min(cost_of(graph, each) for each in matchings)
            yield random, graph, [each for each in matchings if cost_of(graph, each) == least]


def test_a_matching_is_maximum():
    for graph in random_graphs(300, 30):
        matching = matched(graph)
        paired = members(matching.vertices & ~matching.unmatched)
        assert all(
            graph.has_edge(v, matching.mate[v]) and matching.mate[matching.mate[v]] == v for v in paired
        )
        assert len(paired) == 2 * most_pairs(graph)


def test_the_odd_sets_hold_the_vertices_that_can_be_left_out():
    for graph in random_graphs(120, 13):
        matching, most = matched(graph), most_pairs(graph)
        obstacle = matching.obstacle()
        odd_sets, barrier = obstacle.odd_sets, obstacle.barrier
        assert members(sum(odd_sets)) == [vertex for vertex in graph if most_pairs(graph, [vertex]) == most]
        assert len(odd_sets) - barrier.bit_count() == matching.unmatched.bit_count()


@pytest.mark.parametrize("most_cost", [2, 40, 2**300])
def test_both_solvers_find_the_cost_that_networkx_finds(most_cost):
    for graph in random_graphs(250, 26, most_cost):
        costs = {u: {v: edge["weight"] for v, edge in graph[u].items()} for u in graph}
        partner = cheapest_matching(costs)
        if partner:
            assert all(partner[partner[vertex]] == vertex for vertex in graph)
        expected, optimum = least_cost(graph), optimum_of(graph)
        assert (partner and cost_of(graph, partner)) == expected
        assert (optimum and optimum.cost) == expected
        assert (optimum and cost_of(graph, IncrementalMatching(optimum, Budget(Limits())).mate)) == expected


def test_the_duals_to_start_from_do_not_change_the_cost():
    for graph in random_graphs(100, 16, most_cost=9):
        optimum = optimum_of(graph, {7: 1, -7: bits(graph) - 1})
        assert (optimum and optimum.cost) == least_cost(graph)


def test_every_choice_is_the_first_that_a_cheapest_matching_allows():
    nested = 0
    for random, graph, cheapest in graphs_with_their_cheapest_matchings(700):
        optimum = optimum_of(graph)
        nested += any(one & other for one, other in combinations(optimum.odd_sets, 2))
        matching = IncrementalMatching(optimum, Budget(Limits()))
        while matching.vertices:
            vertex, options = random.choice(members(matching.vertices)), random.getrandbits(len(graph))
            possible = [each for each in cheapest if options >> each[vertex] & 1]
            match random.randrange(4):
                case 0 | 3:
                    partner = min((each[vertex] for each in possible), default=None)
                    assert matching.pair_off(vertex, options, lowest) == partner
                    possible = [each for each in possible if each[vertex] == partner]
                case 1:
                    matching.confine(vertex, options)
                case _:
                    apart = options & matching.vertices & random.getrandbits(len(graph))
                    possible = [
                        each for each in cheapest if not any(apart >> each[v] & 1 for v in members(apart))
                    ]
                    assert matching.narrow(without_edges_between(matching.graph, apart, apart)) == bool(
                        possible
                    )
            cheapest = possible or cheapest
            assert {each: matching.mate[each] for each in graph} in cheapest
    assert nested > 20


def test_further_costs_choose_only_among_the_cheapest_matchings():
    for random, graph, cheapest in graphs_with_their_cheapest_matchings(150):
        matching = IncrementalMatching(optimum_of(graph), Budget(Limits()))
        networkx.set_edge_attributes(graph, {edge: random.randint(0, 50) for edge in graph.edges}, "weight")
        classes = [
            each for u, v, cost in graph.edges(data="weight") for each in both_ways(1 << u, 1 << v, cost)
        ]
        partner = dict(enumerate(matching.cheapest(classes)))
        assert partner in cheapest
        assert cost_of(graph, partner) == min(cost_of(graph, each) for each in cheapest)


def test_a_set_has_the_same_members_whether_dense_or_sparse():
    random = Random(1)
    for size in (0, 1, 5, 50, 500, 2000):
        vertices = sorted(random.sample(range(2000), size))
        assert members(bits(vertices)) == vertices


def test_the_matching_stays_cheapest_through_a_long_walk_in_two_odd_halves():
    for seed in range(60):
        random, graph = Random(seed), networkx.empty_graph(42)
        for u, v in combinations(graph, 2):
            if random.random() < (0.3 if u % 2 == v % 2 else 0.5):
                graph.add_edge(u, v, weight=(u + v) % 2)
        matching = IncrementalMatching(optimum := optimum_of(graph), Budget(Limits()))
        while matching.vertices:
            vertex = random.choice(members(matching.vertices))
            own_half = bits(range(vertex % 2, 42, 2))
            if matching.pair_off(vertex, own_half, lowest) is None:
                matching.pair_off(vertex, ~own_half, lowest)
            assert cost_of(graph, matching.mate) == optimum.cost


def test_two_odd_sets_that_cannot_be_paired_inside_do_not_cancel_out():
    graph = networkx.Graph([(0, 1), (0, 2), (1, 2), (3, 4), (3, 5), (4, 5)])
    networkx.set_edge_attributes(graph, 0, "weight")
    graph.add_edge(0, 3, weight=1)
    matching = IncrementalMatching(optimum_of(graph), Budget(Limits()))
    assert not matching.narrow([0] * 6)
