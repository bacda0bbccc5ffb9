"""The interface that a pairing system implements, so that the shared search can pair a round by it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, ClassVar, NamedTuple

from pairing._brackets.bracket import Bracket, Lineup
from pairing._brackets.criteria_cost import CostScale, Criterion
from pairing._cards import Card
from pairing._event import Event
from pairing._matching.cheapest import EdgeClass
from pairing._matching.graph import Pair, grouped, lowest, members
from pairing._matching.incremental import IncrementalMatching
from pairing._opponent_graph import Field
from pairing._reasons import Ground, Reason


class Rules(ABC):
    """The criteria and the order of candidates in one bracket. A candidate costs the sum of its pairs and floaters."""

    criteria: ClassVar[tuple[Criterion, ...]]

    def __init__(self, bracket: Bracket, *, lone_floater: bool) -> None:
        self.bracket = bracket
        self.cards = bracket.field.cards
        self.lone_floater = lone_floater
        scores = {bracket.score, *(self.cards[vertex].score for vertex in members(bracket.moved_down))}
        if not bracket.is_last:
            scores.add(bracket.following(0).score)
        self.scale = CostScale(self.criteria, scores, bracket.score)

    @property
    def assumes_lone_floater(self) -> bool:
        """Whether the costs are wrong for a candidate with more floaters than one."""
        return False

    def float_cost(self, vertex: int) -> int:
        """The cost of this player's floating down."""
        return self.scale.count_cost(Ground.FLOATERS) + self.scale.score_cost(
            Ground.FLOATER_SCORES, self.cards[vertex].score
        )

    def next_float_cost(self, vertex: int) -> int:
        """The cost of a player whom the following bracket leaves unpaired."""
        score = self.cards[vertex].score
        return self.scale.count_cost(Ground.NEXT_FLOATERS) + self.scale.score_cost(
            Ground.NEXT_FLOATER_SCORES, score
        )

    def pair_classes(self) -> Iterator[EdgeClass]:
        """The costs of all pairs in the bracket, worked out once for each two kinds of player."""
        kinds = [(lowest(alike), alike) for alike in grouped(self.bracket.players, self.kind).values()]
        for example, alike in kinds:
            at_cost: dict[int, int] = defaultdict(int)
            for other, others in kinds:
                at_cost[self.pair_cost(min(example, other), max(example, other))] |= others
            yield from (EdgeClass(alike, others, cost) for cost, others in at_cost.items())

    @abstractmethod
    def pair_cost(self, higher: int, lower: int) -> int: ...

    @abstractmethod
    def kind(self, vertex: int) -> Hashable:
        """A key that is equal for players who can replace each other in any pair without changing its cost."""

    @staticmethod
    @abstractmethod
    def first_candidate(ranked: list[int], moved_down: int) -> list[Pair]:
        """The pairs that the order tries first for an even number of players, `moved_down` of whom came from above."""

    @abstractmethod
    def walk(self, matching: IncrementalMatching) -> list[Pair]:
        """The pairs of the graph's first perfect matching in the rules' order.

        A player who is matched with a vertex outside the bracket is a floater.
        """


class PairingSystem(NamedTuple):
    """All that differs between the systems: ranking, the bye, the criteria and the numbers of the articles."""

    rank: Callable[[Card], Any]
    topscorers_exempt: bool
    line_up: Callable[[Field, Lineup], Lineup]  # applies the system's rule for the bye to an odd field
    compare_byes: Callable[[Field, int, int], Reason | None]  # why the first is due the bye before the second
    rules: type[Rules]
    articles: dict[Ground, str]

    def field(self, event: Event, cards: Iterable[Card]) -> Field:
        return Field(event, sorted(cards, key=self.rank), topscorers_exempt=self.topscorers_exempt)

    def reason(self, ground: Ground) -> Reason:
        return Reason(ground, self.articles.get(ground, ""))
