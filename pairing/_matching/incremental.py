"""A cheapest matching that is repaired after each choice of a pair, which proves that the choice costs nothing."""

from collections.abc import Callable

from pairing._matching.cheapest import EdgeClass, Optimum, find_optimum
from pairing._matching.graph import Graph, bits, lowest, members, with_neighbours, without_edges_between
from pairing._matching.maximum import Matching, Tree
from pairing._matching.nested import NestedMatching
from pairing._search_limits import Budget


class IncrementalMatching(Matching):
    """One of an optimum's matchings, while choices narrow those down. All methods keep to the ones that are left."""

    def __init__(self, optimum: Optimum, budget: Budget) -> None:
        super().__init__(optimum.tight, 0, budget)
        self.vertices, self.mate = optimum.vertices, optimum.mate.copy()
        self._odd_sets = optimum.odd_sets
        self._crossing: int | None = None  # the ends of the matched edges that leave an odd set, if known
        if self._odd_sets:
            self.narrow(self.graph)  # which pairs the vertices inside them

    def narrow(self, graph: Graph) -> bool:
        """Switch to a graph with fewer edges if it still has such a matching, and return whether it has."""
        repaired = NestedMatching(graph, self.vertices, self._odd_sets, self.mate, self.budget)
        if repaired.is_perfect:
            self.graph, self._crossing = graph, None
            repaired.write_pairs(self.mate)
        return repaired.is_perfect

    def confine(self, vertex: int, options: int) -> None:
        """Require that the vertex is matched with one of the options, if it can be."""
        if options >> self.mate[vertex] & 1 or self._match_with_first(vertex, options, lowest) is not None:
            self.graph = with_neighbours(self.graph, vertex, self.graph[vertex] & options)

    def pair_off(self, vertex: int, options: int, first: Callable[[int], int]) -> int | None:
        """Remove the vertex and the first of its `options` that leaves the rest matchable. Return that one, or None.

        `first` picks the first vertex of a set.
        """
        if (partner := self._match_with_first(vertex, options, first)) is not None:
            self.vertices ^= 1 << vertex | 1 << partner
            if self._odd_sets:
                self._remove_from_odd_sets(1 << vertex | 1 << partner)
        return partner

    def cheapest(self, classes: list[EdgeClass]) -> list[int]:
        """Each vertex's partner in the matching that costs least by these further costs."""
        # Every matching leaves each odd set at least once, so a high cost for leaving keeps to those that do no more.
        high = max(each.cost for each in classes) * self.vertices.bit_count() + 1
        regions = [self.vertices]
        for odd_set in self._odd_sets:
            regions = [part for region in regions for part in (region & odd_set, region & ~odd_set) if part]
        split = (
            EdgeClass(near & one, far & other, cost + high * self._sets_between(one, other))
            for near, far, cost in classes
            for one in regions
            if near & one
            for other in regions
            if far & other
        )
        optimum = find_optimum(self.graph, self.vertices, split, self.budget)
        assert optimum, "this matching is perfect"
        return IncrementalMatching(optimum, self.budget).mate

    def _sets_between(self, one: int, other: int) -> int:
        return sum(bool(odd_set & one) != bool(odd_set & other) for odd_set in self._odd_sets)

    def _match_with_first(self, vertex: int, options: int, first: Callable[[int], int]) -> int | None:
        options &= self.graph[vertex] & self.vertices
        if not options:
            return None
        if self._swap(vertex, partner := first(options)):
            return partner
        others = self._without(vertex)
        if not others.exits >> partner & 1:
            self._without(partner)  # or each of the vertex's class would try that partner in turn
        if not options & others.exits:
            return None
        others.write_pairs(self.mate, left_out=(partner := first(options & others.exits)))
        self.mate[vertex], self.mate[partner], self._crossing = partner, vertex, None
        return partner

    def _without(self, vertex: int) -> NestedMatching:
        """The matching of the others, whose exits are the possible partners. Edges found useless are dropped."""
        # An odd set that holds the vertex is replaced by its complement, which the same edges leave.
        rest = self.vertices ^ 1 << vertex
        odd_sets = {rest & ~each if each >> vertex & 1 else each for each in self._odd_sets} - {rest}
        others = NestedMatching(self.graph, rest, odd_sets, self.mate, self.budget)
        self.graph = others.without_useless_edges(self.graph)
        return others

    def _swap(self, vertex: int, partner: int) -> bool:
        """Match the two by a repair among vertices of the same odd sets, if there is one. Most choices need no more."""
        mate = self.mate
        left, other_left = mate[vertex], mate[partner]
        if left == partner:
            return True
        region = self.vertices
        for odd_set in self._odd_sets:
            region &= odd_set if odd_set >> vertex & 1 else ~odd_set
        if not region >> partner & 1:
            return False
        if self.graph[left] >> other_left & 1:
            mate[left], mate[other_left] = other_left, left
        elif not self._join(left, other_left, region & ~(1 << vertex | 1 << partner | self._crossing_ends())):
            return False
        mate[vertex], mate[partner] = partner, vertex
        if not region >> left & region >> other_left & 1:
            self._crossing = None
        return True

    def _join(self, one: int, other: int, scope: int) -> bool:
        """Match two vertices that have lost their partners, by a path through the pairs in `scope`."""
        self.unmatched = 1 << one | 1 << other
        joined = Tree(self, one, scope, targets=1 << other).augmented
        self.unmatched = 0
        return joined

    def _crossing_ends(self) -> int:
        if self._crossing is None:
            mate = self.mate
            inside = [v for odd_set in self._odd_sets for v in members(odd_set) if not odd_set >> mate[v] & 1]
            self._crossing = bits(inside) | bits(mate[vertex] for vertex in inside)
        return self._crossing

    def _remove_from_odd_sets(self, pair: int) -> None:
        """If the pair was the one edge that leaves a set, then no other edge may leave it."""
        remaining = {odd_set & ~pair for odd_set in self._odd_sets}
        self._odd_sets = {odd_set for odd_set in remaining if odd_set.bit_count() % 2}
        for closed in remaining - self._odd_sets:
            self.graph = without_edges_between(self.graph, closed, ~closed)
