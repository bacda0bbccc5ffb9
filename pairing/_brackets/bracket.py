"""A bracket, the scoregroups that it is part of, and a candidate pairing of it."""

from __future__ import annotations

from decimal import Decimal
from typing import NamedTuple

from pairing._brackets.lower_players import LowerPlayers
from pairing._matching.graph import Graph, Pair, highest, without_edges_between
from pairing._opponent_graph import Field
from pairing._search_limits import Budget


class Lineup(NamedTuple):
    """The round's scoregroups and who may meet whom, once the system has applied its rule for the bye.

    If that rule does not yet name the receiver, the bye is an extra vertex below every scoregroup, with an edge to
    each player who may take it.
    """

    meets: Graph
    scoregroups: list[int]
    bye_takers: int = 0  # the players who may take the bye (C2), and without whom the rest can be paired (C4)
    bye_vertex: int = 0  # the extra vertex as a bit set, or 0
    bye_score: Decimal | None = None
    bye: int | None = None

    def rests(self, budget: Budget) -> list[LowerPlayers]:
        """For each scoregroup, the players below it."""
        rests = [LowerPlayers(self.meets, self.bye_vertex, budget)]
        for group in self.scoregroups[:0:-1]:
            rests.append(LowerPlayers(self.meets, rests[-1].players | group, budget, rests[-1]))
        return rests[::-1]


class Candidate(NamedTuple):
    """One way to pair a bracket: its pairs, and the set of its downfloaters."""

    pairs: list[Pair]
    floaters: int


class Bracket(NamedTuple):
    """One scoregroup's residents and the players moved down to it. Sets of players are bit sets."""

    field: Field
    lineup: Lineup
    rests: list[LowerPlayers]
    depth: int  # the index of the bracket's scoregroup
    moved_down: int
    budget: Budget

    @property
    def meets(self) -> Graph:
        return self.lineup.meets

    @property
    def residents(self) -> int:
        return self.lineup.scoregroups[self.depth]

    @property
    def players(self) -> int:
        return self.residents | self.moved_down

    @property
    def score(self) -> Decimal:
        return self.field.cards[highest(self.residents)].score

    @property
    def rest(self) -> LowerPlayers:
        return self.rests[self.depth]

    @property
    def is_last(self) -> bool:
        return self.depth + 1 == len(self.lineup.scoregroups)

    def meets_here(self) -> Graph:
        """Who may meet from here on. Two moved-down players never do: the bracket above would have paired them."""
        return without_edges_between(self.meets, self.moved_down, self.moved_down)

    def is_completable(self, floaters: int) -> bool:
        """C4: whether the rest of the round can be paired if these players float down."""
        return self.rest.can_be_paired_with(floaters, self.meets, self.budget)

    def following(self, floaters: int) -> Bracket:
        """The next bracket, given that these players float down to it."""
        return self._replace(depth=self.depth + 1, moved_down=floaters)

    def with_graph(self, meets: Graph) -> Bracket:
        """The same bracket with another graph of who may meet. The edges among the players below must not change."""
        return self._replace(lineup=self.lineup._replace(meets=meets))

    def candidate(self, pairs: list[Pair]) -> Candidate:
        """The candidate with these pairs, in which the bracket's other players float down."""
        floaters = self.players
        for first, second in pairs:
            floaters ^= 1 << first | 1 << second
        return Candidate(sorted(pairs), floaters)
