"""The perfect matching of least cost, by Edmonds' primal-dual method, with integers of any size.

One tree grows at a time. Its duals change at a steady rate, so each is stored as its value at time zero, and a heap
holds the times at which edges become tight. A vertex's dual includes those of the blossoms around it. Only outermost
blossoms record their matched edge; the pairs inside follow when they are opened.
"""

from __future__ import annotations

from heapq import heappop, heappush

Costs = dict[int, dict[int, int]]  # both directions of every edge
_Edge = tuple[int, int]  # from inside a blossom to outside it

_EVEN, _OUTSIDE, _ODD = 1, 0, -1  # also the rate at which the duals change
_OPEN = -1  # in place of a second vertex: the event opens the blossom around the first


def cheapest_matching(costs: Costs) -> dict[int, int] | None:
    """Each vertex's partner, or None if there is no perfect matching."""
    if len(costs) % 2 or not all(costs.values()):
        return None
    solver = _Solver(costs)
    for vertex in costs:
        if solver.outermost[vertex].matched is None and not solver.match(vertex):
            return None
    return solver.partners()


class _Blossom:
    """One vertex, or an odd cycle of blossoms in which `links[i]` leads from `cycle[i]` to the next."""

    __slots__ = ("cycle", "dual", "entry", "label", "links", "matched", "vertices")

    def __init__(self, vertices: list[int], cycle: list[_Blossom], links: list[_Edge]) -> None:
        self.vertices = vertices
        self.cycle = cycle
        self.links = links
        self.dual = 0
        self.label = _OUTSIDE
        self.matched: _Edge | None = None
        self.entry: _Edge = (-1, -1)  # while odd, the edge to its parent in the tree


class _Solver:
    def __init__(self, costs: Costs) -> None:
        self.costs = costs
        # Doubling keeps every dual an integer.
        self.edges = {u: [(v, 2 * cost) for v, cost in row.items()] for u, row in costs.items()}
        self.outermost = {vertex: _Blossom([vertex], [], []) for vertex in costs}
        self.dual = {vertex: min(row.values()) for vertex, row in costs.items()}
        self.now = 0
        self.events: list[tuple[int, int, int]] = []
        self.labelled: list[_Blossom] = []
        self.soonest: dict[int, int] = {}
        self.finish: tuple[int, int, int] | None = None  # the earliest edge to an unmatched vertex
        self._match_greedily()

    def _match_greedily(self) -> None:
        dual, outermost = self.dual, self.outermost
        for u, row in self.edges.items():
            if outermost[u].matched is None:
                dual[u], taken, v = min((cost - dual[v], bool(outermost[v].matched), v) for v, cost in row)
                if not taken:
                    outermost[u].matched, outermost[v].matched = (u, v), (v, u)

    def match(self, root: int) -> bool:
        self.now, self.finish = 0, None
        self.events, self.labelled, self.soonest = [], [], {}
        self._label(self.outermost[root], _EVEN)
        self._scan([root])
        while self.events and (self.finish is None or self.events[0][0] < self.finish[0]):
            self._handle(*heappop(self.events))
        if self.finish is None:
            return False
        self.now, u, v = self.finish
        self._augment(u, v)
        for blossom in self.labelled:
            self._label(blossom, _OUTSIDE)
        return True

    def _handle(self, time: int, u: int, v: int) -> None:
        """Act on an event, unless the tree has changed so that it no longer holds."""
        near = self.outermost[u]
        if v == _OPEN:
            if near.label == _ODD and near.cycle and near.dual == time:
                self.now = time
                self._open_in_tree(near)
            return
        far = self.outermost[v]
        if far.label == _OUTSIDE and self._is_tight(u, v, time):
            self.now = time
            assert far.matched
            self._make_odd(far, (v, u))
            partner = self.outermost[far.matched[1]]
            self._label(partner, _EVEN)
            self._scan(partner.vertices)
        elif far.label == _EVEN and far is not near and self._is_tight(u, v, time):
            self.now = time
            self._shrink(u, v)

    def _is_tight(self, u: int, v: int, time: int) -> bool:
        rate = 1 + self.outermost[v].label
        return 2 * self.costs[u][v] == self.dual[u] + self.dual[v] + rate * time

    def _label(self, blossom: _Blossom, label: int) -> None:
        if label == blossom.label:
            return
        if shift := (blossom.label - label) * self.now:
            blossom.dual += shift
            for vertex in blossom.vertices:
                self.dual[vertex] += shift
        blossom.label = label
        if label:
            self.labelled.append(blossom)

    def _make_odd(self, blossom: _Blossom, entry: _Edge) -> None:
        blossom.entry = entry
        self._label(blossom, _ODD)
        if blossom.cycle:
            heappush(self.events, (blossom.dual, blossom.vertices[0], _OPEN))

    def _scan(self, vertices: list[int]) -> None:
        """Schedule the edges of vertices that have just become even."""
        dual, outermost, soonest, finish = self.dual, self.outermost, self.soonest, self.finish
        for u in vertices:
            near, own = outermost[u], dual[u]
            for v, cost in self.edges[u]:
                far = outermost[v]
                if far is near or far.label == _ODD:
                    continue
                time = (cost - own - dual[v]) >> far.label
                if finish and time >= finish[0]:
                    continue
                if far.label == _EVEN:
                    heappush(self.events, (time, u, v))
                elif far.matched is None:
                    finish = time, u, v
                elif v not in soonest or time < soonest[v]:
                    soonest[v] = time
                    heappush(self.events, (time, u, v))
        self.finish = finish

    def _path_to_root(self, vertex: int) -> list[tuple[_Blossom, _Edge | None]]:
        path: list[tuple[_Blossom, _Edge | None]] = []
        while True:
            blossom = self.outermost[vertex]
            edge = blossom.matched if blossom.label == _EVEN else blossom.entry
            path.append((blossom, edge))
            if edge is None:
                return path
            vertex = edge[1]

    def _shrink(self, u: int, v: int) -> None:
        down, up = self._path_to_root(u), self._path_to_root(v)
        while down and up and down[-1][0] is up[-1][0]:
            base = down.pop()[0]
            up.pop()
        down.reverse()
        cycle = [base, *(child for child, _ in down + up)]
        links = [*(edge[::-1] for _, edge in down if edge), (u, v), *(edge for _, edge in up if edge)]
        newly_even = [vertex for child in cycle if child.label == _ODD for vertex in child.vertices]
        blossom = _Blossom([vertex for child in cycle for vertex in child.vertices], cycle, links)
        blossom.matched = base.matched
        for child in cycle:
            self._label(child, _OUTSIDE)
        for vertex in blossom.vertices:
            self.outermost[vertex] = blossom
        self._label(blossom, _EVEN)
        self._scan(newly_even)

    def _open(self, blossom: _Blossom) -> tuple[list[_Blossom], list[_Edge]]:
        """Free the children and pair them up. Return the cycle, starting at the child that is matched outside."""
        for child in blossom.cycle:
            for vertex in child.vertices:
                self.outermost[vertex] = child
        assert blossom.matched
        base = blossom.cycle.index(self.outermost[blossom.matched[0]])
        cycle, links = (
            blossom.cycle[base:] + blossom.cycle[:base],
            blossom.links[base:] + blossom.links[:base],
        )
        cycle[0].matched = blossom.matched
        for index in range(1, len(cycle), 2):
            cycle[index].matched, cycle[index + 1].matched = links[index], links[index][::-1]
        return cycle, links

    def _open_in_tree(self, blossom: _Blossom) -> None:
        self._label(blossom, _OUTSIDE)
        cycle, links = self._open(blossom)
        start = cycle.index(self.outermost[blossom.entry[0]])
        # Walk from the entry to the base the way round that takes an even number of steps.
        if start % 2:
            path, steps = [*cycle[start:], cycle[0]], [link[::-1] for link in links[start:]]
        else:
            path, steps = cycle[start::-1], links[:start][::-1]
        for child, entry in zip(path[::2], [blossom.entry, *steps[1::2]], strict=True):
            self._make_odd(child, entry)
        for child in path[1::2]:
            self._label(child, _EVEN)
        for child in cycle:
            if child.label == _OUTSIDE:
                self._reschedule(child.vertices)
        self._scan([vertex for child in path[1::2] for vertex in child.vertices])

    def _reschedule(self, vertices: list[int]) -> None:
        """Schedule the edges from the tree to vertices that have just left it."""
        dual, outermost = self.dual, self.outermost
        for v in vertices:
            self.soonest.pop(v, None)
            times = [
                (cost - dual[u] - dual[v], u, v) for u, cost in self.edges[v] if outermost[u].label == _EVEN
            ]
            if times:
                self.soonest[v] = min(times)[0]
                heappush(self.events, min(times))

    def _augment(self, u: int, v: int) -> None:
        while True:
            self.outermost[v].matched = v, u
            even = self.outermost[u]
            previous, even.matched = even.matched, (u, v)
            if previous is None:
                return
            v, u = self.outermost[previous[1]].entry

    def partners(self) -> dict[int, int]:
        partner = {}
        for vertex in self.edges:
            while (blossom := self.outermost[vertex]).cycle:
                self._open(blossom)
            assert blossom.matched
            partner[vertex] = blossom.matched[1]
        return partner
