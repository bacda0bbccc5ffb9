"""Matchings in which exactly one edge leaves each of some nested odd sets, as the cheapest matchings do.

From outside, such a set acts as one vertex. Its edges are those of its *exits*: the vertices without which the others
of the set can be matched among themselves.
"""

from __future__ import annotations

from functools import cached_property

from pairing._matching.graph import Graph, Pair, highest, members, merge, without_edges_between
from pairing._matching.maximum import Matching, Tree
from pairing._search_limits import Budget


class NestedMatching:
    """A maximum matching of *nodes*: a node is a vertex outside all odd sets, or an exit that stands for its set."""

    def __init__(
        self, graph: Graph, vertices: int, odd_sets: set[int], mate: list[int], budget: Budget
    ) -> None:
        """Any two odd sets are disjoint, or one holds the other. `mate` has pairs to start from."""
        self._graph = graph
        self.vertices = self._plain = nodes = vertices
        self._inner: dict[int, NestedMatching] = {}  # each outermost odd set, by its node
        self._is_blocked = False
        merged = graph.copy()
        for odd_set in sorted(odd_sets, key=int.bit_count, reverse=True):
            if odd_set & self._plain:
                within = {other for other in odd_sets if other & odd_set and other != odd_set}
                inner = NestedMatching(graph, odd_set, within, mate, budget)
                self._plain ^= odd_set
                nodes ^= odd_set
                self._is_blocked |= not inner.exits
                if exits := members(inner.exits):
                    node = next((vertex for vertex in exits if not odd_set >> mate[vertex] & 1), exits[0])
                    merge(merged, inner.exits, node)
                    self._inner[node] = inner
                    nodes |= 1 << node
        self._matching = Matching.repaired(merged, nodes, mate, budget)

    @property
    def is_perfect(self) -> bool:
        return not self._is_blocked and not self._matching.unmatched

    @cached_property
    def exits(self) -> int:
        """The vertices without which all the others can be matched."""
        if self._is_blocked or self._matching.unmatched.bit_count() != 1:
            return 0
        even = self._tree.even
        return even & self._plain | sum(
            inner.exits for node, inner in self._inner.items() if even >> node & 1
        )

    def write_pairs(self, mate: list[int], left_out: int | None = None) -> None:
        """Write into `mate` a perfect matching, or one of all the vertices but the exit `left_out`."""
        matching, exit_used = self._matching, {}
        if left_out is not None:
            node = next(
                (node for node, inner in self._inner.items() if inner.exits >> left_out & 1), left_out
            )
            exit_used[node] = left_out
            matching = Matching.repaired(
                matching.graph, matching.vertices ^ 1 << node, matching.mate, matching.budget
            )
        for node in members(matching.vertices):
            mate[node] = matching.mate[node]
        for node, inner in self._inner.items():
            if node not in exit_used:
                near, far = exit_used[node], exit_used[matching.mate[node]] = self._edge(
                    node, matching.mate[node]
                )
                mate[near], mate[far] = far, near
            inner.write_pairs(mate, exit_used[node])

    def without_useless_edges(self, graph: Graph) -> Graph:
        """The graph without some edges that no choice of an exit can use. There must be an exit.

        Only an exit can be matched outside the set, and an odd node of the tree must be matched with an even one.
        """
        exits, odd = self.exits, self._tree.odd
        graph = without_edges_between(graph, self.vertices & ~exits, ~self.vertices)
        graph = without_edges_between(graph, odd & self._plain, ~exits)
        for node, inner in self._inner.items():
            graph = inner.without_useless_edges(graph)
            if odd >> node & 1:
                graph = without_edges_between(graph, inner.exits, ~(exits | inner.vertices))
        return graph

    @cached_property
    def _tree(self) -> Tree:
        matching = self._matching
        return Tree(matching, highest(matching.unmatched), matching.vertices, targets=0)

    def _edge(self, node: int, other: int) -> Pair:
        """An edge of the graph from an exit of one node to an exit of the other."""
        if self._graph[node] >> other & 1:
            return node, other
        near, far = (self._inner[each].exits if each in self._inner else 1 << each for each in (node, other))
        return next((v, highest(self._graph[v] & far)) for v in members(near) if self._graph[v] & far)
