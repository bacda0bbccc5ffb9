"""Edmonds' maximum matching on bit sets: can these vertices all be paired, and if not, why?"""

from __future__ import annotations

from typing import NamedTuple, Self

from pairing._matching.graph import Graph, bits, highest, lowest, members, neighbours
from pairing._search_limits import Budget


class Obstacle(NamedTuple):
    """Why a matching is not perfect: the Gallai-Edmonds decomposition.

    Every edge out of an odd set leads to the barrier, and the odd sets outnumber the barrier's vertices by the number
    of unmatched vertices. A vertex can be left unmatched exactly when it is in an odd set.
    """

    exposable: int  # the vertices of all the odd sets
    blossoms: list[int]  # the odd sets of more than one vertex
    barrier: int

    @property
    def odd_sets(self) -> list[int]:
        return self.blossoms + [1 << vertex for vertex in members(self.exposable - sum(self.blossoms))]


class Matching:
    """A maximum matching of some of a graph's vertices."""

    def __init__(self, graph: Graph, vertices: int, budget: Budget, start: Matching | None = None) -> None:
        """Find the matching. `start` is a matching of some of these vertices, whose pairs save most of the work."""
        self.graph = graph
        self.vertices = vertices
        self.budget = budget
        self.mate: list[int] = start.mate.copy() if start else []
        self.mate += [0] * (len(graph) - len(self.mate))  # meaningless for the unmatched
        self.unmatched: int = vertices & ~(start.vertices & ~start.unmatched) if start else vertices
        self.searched = 0  # the vertices that successful searches have been through
        self._failed_trees: list[Tree] = []
        if self.unmatched:
            self._maximise()

    @classmethod
    def repaired(cls, graph: Graph, vertices: int, mate: list[int], budget: Budget) -> Self:
        """The matching found by starting from those pairs of `mate` that are edges among these vertices."""
        matching = cls(graph, 0, budget)
        matching.vertices, matching.mate = vertices, mate.copy()
        matching.unmatched = bits(
            v for v in members(vertices) if mate[mate[v]] != v or not (graph[v] & vertices) >> mate[v] & 1
        )
        matching._maximise()
        return matching

    def obstacle(self) -> Obstacle:
        trees = self._failed_trees.copy()
        scope = self.vertices & ~sum(tree.even | tree.odd for tree in trees)
        if self.unmatched and scope >> (last := lowest(self.unmatched)) & 1:
            trees.append(Tree(self, last, scope, targets=0))
        blossoms = [blossom for tree in trees for blossom in tree.blossoms()]
        return Obstacle(
            self.unmatched | sum(tree.even for tree in trees), blossoms, sum(tree.odd for tree in trees)
        )

    def _maximise(self) -> None:
        graph, mate, waiting = self.graph, self.mate, self.unmatched
        self.budget.spend(waiting.bit_count())
        for vertex in reversed(members(waiting)):
            if (options := graph[vertex] & waiting) and waiting >> vertex & 1:
                partner = options.bit_length() - 1
                mate[vertex], mate[partner] = partner, vertex
                waiting ^= 1 << vertex | 1 << partner
        self.unmatched = waiting

        # Once a tree has failed to augment, no later augmenting path can pass through its vertices.
        scope = self.vertices
        for root in reversed(members(waiting)[1:]):
            if graph[root] & scope and self.unmatched >> root & 1:
                tree = Tree(self, root, scope, targets=self.unmatched & scope ^ 1 << root)
                if not tree.augmented:
                    scope &= ~(tree.even | tree.odd)
                    self._failed_trees.append(tree)


class Tree:
    """One search along alternating paths from an unmatched root. It augments the matching if it meets a target."""

    def __init__(self, matching: Matching, root: int, scope: int, targets: int) -> None:
        self._matching = matching
        self._root = root
        self._targets = targets
        self._parent: dict[int, int] = {}
        self._merged_into: dict[int, int] = {}
        self._blossom: dict[int, int] = {}
        self._unseen = self._matched = scope & ~matching.unmatched
        self._reached = matching.graph[root]  # the neighbours of the even vertices
        self.even: int = 1 << root
        self.augmented: bool = self._reaches_target(root) or self._search()
        if self.augmented:
            matching.searched |= self._matched & ~self._unseen
        matching.budget.spend(self.even.bit_count())

    @property
    def odd(self) -> int:
        return self._matched & ~self._unseen & ~self.even

    def blossoms(self) -> list[int]:
        return list(self._blossom.values())

    def _search(self) -> bool:
        # Most paths need no blossom, so grow as far as possible before shrinking any.
        graph, checked = self._matching.graph, 0
        while not self._grow():
            if not (waiting := self.even & self._reached & ~checked):
                return False
            vertex = highest(waiting)
            together = waiting & self._blossom_of(vertex)
            checked |= together
            adjacent = neighbours(graph, together)
            while others := adjacent & self.even & ~self._blossom_of(vertex):
                if self._shrink(highest(graph[highest(others)] & together), highest(others)):
                    return True
        return True

    def _grow(self) -> bool:
        """Add the matched pairs next to the even vertices, until one leads to a target.

        Many players are alike, so the order matters for speed: first go on from the latest vertex that reached
        anything new, and leave for last what earlier searches have been through.
        """
        graph, mate, parent, targets = self._matching.graph, self._matching.mate, self._parent, self._targets
        newest, unsearched = 0, ~self._matching.searched
        while frontier := self._reached & self._unseen:
            preferred = frontier & unsearched or frontier
            odd = (preferred & newest or preferred).bit_length() - 1
            even = mate[odd]
            parent[odd] = above = (graph[odd] & self.even).bit_length() - 1
            self._unseen ^= (pair := 1 << odd | 1 << even)
            adjacent = graph[even]
            if adjacent & targets:
                return self._reaches_target(even)
            if adjacent & self.even and (touched := adjacent & self._blossom_of(above)):
                # The pair closes a triangle with that blossom. In a dense graph nearly all do, which spares `_shrink`.
                parent[even] = touched.bit_length() - 1
                base = self._merged_into[odd] = self._merged_into[even] = self._base(above)
                self._blossom[base] = self._blossom.get(base, 1 << base) | pair
                self.even |= pair
                if graph[odd] & targets:
                    return self._reaches_target(odd)
                adjacent |= graph[odd]
            else:
                self.even |= 1 << even
            if (reached := adjacent | self._reached) != self._reached:
                newest, self._reached = reached ^ self._reached, reached
        return False

    def _shrink(self, first: int, second: int) -> bool:
        """Make a blossom of the cycle that this edge closes. Returns whether that leads to a target."""
        mate, parent = self._matching.mate, self._parent
        base = self._common_base(first, second)
        absorbed: set[int] = set()
        for vertex, child in ((first, second), (second, first)):
            while (own_base := self._base(vertex)) != base:
                parent[vertex] = child
                child = mate[vertex]
                absorbed.update((own_base, self._base(child)))
                vertex = parent[child]
        blossom = self._blossom.get(base, 1 << base)
        for inner in absorbed:
            self._merged_into[inner] = base
            blossom |= self._blossom.pop(inner, 1 << inner)
        self._blossom[base] = blossom
        newly_even = blossom & ~self.even
        self.even |= newly_even
        self._reached |= neighbours(self._matching.graph, newly_even)
        return any(map(self._reaches_target, members(newly_even)))

    def _blossom_of(self, vertex: int) -> int:
        return self._blossom.get(self._base(vertex), 1 << vertex)

    def _base(self, vertex: int) -> int:
        base = vertex
        while base in self._merged_into:
            base = self._merged_into[base]
        if base != vertex:
            self._merged_into[vertex] = base
        return base

    def _common_base(self, first: int, second: int) -> int:
        mate, parent = self._matching.mate, self._parent
        above_first = {self._root}
        while (first := self._base(first)) != self._root:
            above_first.add(first)
            first = parent[mate[first]]
        while (second := self._base(second)) not in above_first:
            second = parent[mate[second]]
        return second

    def _reaches_target(self, even: int) -> bool:
        matching = self._matching
        if not (reached := matching.graph[even] & self._targets):
            return False
        mate, odd = matching.mate, highest(reached)
        matching.unmatched ^= 1 << self._root | 1 << odd
        while True:
            previous = mate[even]
            mate[even], mate[odd] = odd, even
            if even == self._root:
                return True
            odd, even = previous, self._parent[previous]
