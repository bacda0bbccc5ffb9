"""All perfect matchings of least cost, by Edmonds' primal-dual method on whole sets of vertices.

Each vertex and each odd set has a dual value. An edge is *tight* if it costs just the duals of its ends and of the odd
sets that it leaves. A perfect matching is cheapest if and only if its edges are tight, and exactly one of them leaves
each odd set whose dual is positive. So the method matches the tight edges as far as it can, and changes the duals of
what stands in the way, until the matching is perfect.

Players of one score and colour preference cost the same and mostly keep the same dual. So the number of steps grows
with the number of such classes, and no step looks at single pairs.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from pairing._matching.graph import Graph, highest, members, merge, neighbours, without_edges_between
from pairing._matching.maximum import Matching
from pairing._search_limits import Budget


class EdgeClass(NamedTuple):
    """The cost of any edge from one set of vertices to another.

    Each edge must be listed from both its ends. One that is in several classes takes the least of their costs.
    """

    near: int
    far: int
    cost: int  # not negative


def both_ways(one: int, other: int, cost: int) -> tuple[EdgeClass, EdgeClass]:
    return EdgeClass(one, other, cost), EdgeClass(other, one, cost)


class Optimum(NamedTuple):
    """The cheapest perfect matchings: those of `tight` in which exactly one edge leaves each of the odd sets."""

    vertices: int
    tight: Graph
    odd_sets: set[int]
    cost: int
    mate: list[int]  # one of them, but with each outermost odd set as one vertex


def find_optimum(
    graph: Graph,
    vertices: int,
    classes: Iterable[EdgeClass],
    budget: Budget,
    duals: dict[int, int] | None = None,
) -> Optimum | None:
    """The cheapest perfect matchings of the edges that are in some class, or None if there is no perfect matching.

    `duals` has the sets of vertices, by dual, that do not start at 0. No edge may cost less than its ends' duals.
    """
    return _Solver(graph, vertices, classes, budget, duals or {}).solve()


class _Blossom:
    """An odd set that the tight edges can match without any one of its vertices. It is matched as one vertex."""

    def __init__(self, vertices: int, inner: dict[int, _Blossom]) -> None:
        self.vertices = vertices
        self.inner = inner  # by the vertex that stands for each
        self.dual = 0


class _Solver:
    """Costs are doubled, which keeps every dual an integer. A vertex's dual includes those of its blossoms.

    The *even* vertices are those that a maximum matching of the tight edges can leave out, and the *odd* ones their
    other neighbours.
    """

    def __init__(
        self, graph: Graph, vertices: int, classes: Iterable[EdgeClass], budget: Budget, duals: dict[int, int]
    ) -> None:
        self.graph, self.vertices, self.budget = graph, vertices, budget
        self.between = graph  # without the edges inside a blossom
        self.tight = [0] * len(graph)
        self.classes_from: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for near, far, cost in sorted(classes, key=attrgetter("cost")):
            self.classes_from[near].append((far & vertices, 2 * cost))
        self.dual = [0] * len(graph)
        self.with_dual = {0: vertices - sum(duals.values())}
        for dual, alike in duals.items():
            self._set_dual(alike, 2 * dual)
        self.blossoms: dict[int, _Blossom] = {}  # the outermost, by the vertex that stands for each

    def solve(self) -> Optimum | None:
        matching = Matching(self.tight, 0, self.budget)
        total, unmatched, even, odd = sum(self.dual), self.vertices.bit_count(), self.vertices, 0
        while unmatched:
            self.budget.spend(self.vertices.bit_count())
            falling = [blossom.dual for blossom in self.blossoms.values() if blossom.vertices & odd]
            step, joined = self._first_to_get_tight(even, odd, min(falling, default=None))
            if step is None:
                return None
            self._change_tight_edges(even, odd, joined)
            self._change_duals(even, odd, step)
            total += step * unmatched

            matching = self._match(matching)
            if unmatched := matching.unmatched.bit_count():
                obstacle = matching.obstacle()
                even, odd = self._spread(obstacle.exposable), self._spread(obstacle.barrier)
                for nodes in obstacle.blossoms:
                    self._shrink(nodes, matching)
        return Optimum(self.vertices, self.tight, set(_odd_sets(self.blossoms)), total // 2, matching.mate)

    def _match(self, last: Matching) -> Matching:
        """A maximum matching of the tight edges, with each blossom as one vertex."""
        merged, nodes = self.tight.copy(), self.vertices
        for node, blossom in self.blossoms.items():
            merge(merged, blossom.vertices, node)
            nodes ^= blossom.vertices ^ 1 << node
        if nodes == last.vertices or not last.vertices:  # then its pairs are still tight
            return Matching(merged, nodes, self.budget, start=last)
        return Matching.repaired(merged, nodes, last.mate, self.budget)

    def _spread(self, nodes: int) -> int:
        """The vertices that these stand for."""
        for node, blossom in self.blossoms.items():
            if nodes >> node & 1:
                nodes |= blossom.vertices
        return nodes

    def _shrink(self, nodes: int, matching: Matching) -> None:
        """Make a blossom of these nodes. The one that is not matched among them stands for it."""
        mate, vertices = matching.mate, self._spread(nodes)
        base = next(v for v in members(nodes) if matching.unmatched >> v & 1 or not nodes >> mate[v] & 1)
        inner = {node: self.blossoms.pop(node) for node in list(self.blossoms) if nodes >> node & 1}
        self.blossoms[base] = _Blossom(vertices, inner)
        self.between = without_edges_between(self.between, vertices, vertices)

    def _first_to_get_tight(
        self, even: int, odd: int, step: int | None
    ) -> tuple[int | None, list[tuple[int, int]]]:
        """The least step, up to `step`, that makes an edge tight; and the pairs of sets that such edges join."""
        # An edge between two even vertices gets tight twice as fast as one to a vertex whose dual stays.
        far_ends = [(2, self._by_dual(even)), (1, self._by_dual(self.vertices & ~(even | odd)))]
        joined: list[tuple[int, int]] = []
        greatest = max(self.with_dual)
        for near_side, classes in self.classes_from.items():
            for near_dual, near in self._by_dual(near_side & even):
                reached = neighbours(self.between, near) & ~odd
                for far_side, cost in classes:
                    if step is not None and cost - near_dual - greatest > 2 * step:
                        break
                    for rate, by_dual in far_ends if far_side & reached else ():
                        for far_dual, alike in by_dual:
                            if alike & far_side & reached:
                                needed = (cost - near_dual - far_dual) // rate
                                if step is None or needed < step:
                                    step, joined = needed, []
                                if needed == step:
                                    joined.append((near, alike & far_side))
                                break
        return step, joined

    def _by_dual(self, vertices: int) -> list[tuple[int, int]]:
        """The vertices in sets, each with its dual, from the highest down."""
        parts = []
        while vertices:
            dual = self.dual[highest(vertices)]
            parts.append((dual, part := vertices & self.with_dual[dual]))
            vertices ^= part
        return sorted(parts, reverse=True)

    def _change_tight_edges(self, even: int, odd: int, joined: list[tuple[int, int]]) -> None:
        """An odd vertex keeps its edges to even ones and inside its blossom, and the joined sets gain theirs."""
        falling = [blossom.vertices for blossom in self.blossoms.values() if blossom.vertices & odd]
        tight = without_edges_between(self.tight, odd - sum(falling), ~even)
        for vertices in falling:
            tight = without_edges_between(tight, vertices, ~(even | vertices))
        gains: dict[int, int] = defaultdict(int)
        for near, far in joined:
            gains[near] |= far
            gains[far] |= near
        for near, far in gains.items():
            for vertex in members(near):
                tight[vertex] |= self.between[vertex] & far
        self.tight = tight

    def _change_duals(self, even: int, odd: int, step: int) -> None:
        """Raise the even vertices' duals and lower the odd ones'. A blossom whose dual falls to 0 is opened."""
        before, resting = self.with_dual, ~(even | odd)
        self.with_dual = {dual: alike & resting for dual, alike in before.items() if alike & resting}
        for dual, alike in before.items():
            self._set_dual(alike & even, dual + step)
            self._set_dual(alike & odd, dual - step)
        for node, blossom in list(self.blossoms.items()):
            blossom.dual += step if blossom.vertices & even else -step if blossom.vertices & odd else 0
            if not blossom.dual:
                self._open(node)

    def _set_dual(self, vertices: int, dual: int) -> None:
        if vertices:
            self.with_dual[dual] = self.with_dual.get(dual, 0) | vertices
            for vertex in members(vertices):
                self.dual[vertex] = dual

    def _open(self, node: int) -> None:
        self.blossoms.update(self.blossoms.pop(node).inner)
        self.between = self.graph
        for blossom in self.blossoms.values():
            self.between = without_edges_between(self.between, blossom.vertices, blossom.vertices)


def _odd_sets(blossoms: dict[int, _Blossom]) -> Iterator[int]:
    for blossom in blossoms.values():
        yield blossom.vertices
        yield from _odd_sets(blossom.inner)
