"""The players below a bracket. They affect its pairing only because the round must be completable (C4)."""

from __future__ import annotations

from functools import cached_property

from pairing._matching.graph import Graph, bits, highest, members, neighbours, with_new_vertices
from pairing._matching.maximum import Matching
from pairing._search_limits import Budget

_MANY_NEIGHBOURS = 16


class LowerPlayers:
    """The players below a bracket, with a maximum matching among them."""

    def __init__(self, meets: Graph, players: int, budget: Budget, below: LowerPlayers | None = None) -> None:
        self.players = players
        self._matching: Matching = Matching(meets, players, budget, below._matching if below else None)  # noqa: SLF001

    @cached_property
    def needs(self) -> list[int]:
        """For each floater that these players need from above, a set of them of whom that floater must meet one."""
        graph, unmatched = self._matching.graph, self._matching.unmatched
        count = unmatched.bit_count()
        # A superset is always safe. Here the exact set is slow to find, and is nearly always all the players.
        if count == 1 and (graph[highest(unmatched)] & self.players).bit_count() > _MANY_NEIGHBOURS:
            return [self.players]
        obstacle = self._matching.obstacle()
        near_barrier = neighbours(graph, obstacle.barrier)
        cut_off = [odd_set for odd_set in obstacle.odd_sets if not odd_set & near_barrier]
        return cut_off + [obstacle.exposable - sum(cut_off)] * (count - len(cut_off))

    def with_stand_ins(self, meets: Graph, floaters: int) -> tuple[Graph, int]:
        """The graph with a new vertex for each need, joined to the possible floaters who can meet it; and those."""
        if not self.needs:
            return meets, 0
        takers = {need: bits(v for v in members(floaters) if meets[v] & need) for need in set(self.needs)}
        graph = with_new_vertices(meets, map(takers.__getitem__, self.needs))
        return graph, (1 << len(graph)) - (1 << len(meets))

    def can_be_paired_with(self, floaters: int, meets: Graph, budget: Budget) -> bool:
        """Whether these players and the floaters can all be paired."""
        return not Matching(meets, self.players | floaters, budget, self._matching).unmatched
