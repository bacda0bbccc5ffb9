"""The players of one round as a graph of who may meet whom. A player's vertex is their place in the ranking."""

from pairing._cards import Card
from pairing._colour_preference import Strength
from pairing._event import Colour, Event, forbidden_in
from pairing._matching.graph import Graph, bits, grouped, members
from pairing._reasons import Ground


class Field:
    """The round's players in ranking order, and the absolute criteria that keep some of them apart.

    Sets of players are bit sets. `meets[vertex]` is the set of opponents whom that player may meet.
    """

    def __init__(self, event: Event, ranked: list[Card], *, topscorers_exempt: bool) -> None:
        self.cards = ranked
        self.initial_colour = event.initial_colour
        self.vertex = {card.tpn: vertex for vertex, card in enumerate(ranked)}
        self.everyone = (1 << len(ranked)) - 1
        self.may_take_bye = bits(vertex for vertex, card in enumerate(ranked) if card.may_take_bye)
        self.has_topscorers = any(card.topscorer for card in ranked)
        self._topscorers_exempt = topscorers_exempt
        self._bars = {
            Ground.MET: [self._vertices(card.opponents) for card in ranked],
            Ground.FORBIDDEN: self._forbidden(event),
            Ground.SAME_COLOUR_DUE: self._due_same_colour(),
        }
        self.meets: Graph = [
            self.everyone & ~(1 << vertex | met | forbidden | same_colour)
            for vertex, (met, forbidden, same_colour) in enumerate(zip(*self._bars.values(), strict=True))
        ]

    def barred_from(self, vertex: int) -> dict[Ground, int]:
        """The opponents whom the player may not meet, by rule. Each is listed under the first rule that applies."""
        barred, already_listed = {}, 1 << vertex
        for ground, bars in self._bars.items():
            barred[ground] = bars[vertex] & ~already_listed
            already_listed |= bars[vertex]
        return barred

    def bars_between(self, one: int, other: int) -> set[Ground]:
        """Every rule that keeps the two apart."""
        return {ground for ground, bars in self._bars.items() if bars[one] >> other & 1}

    def scoregroups(self, players: int) -> list[int]:
        """These players in scoregroups, from the highest score down."""
        groups = grouped(players, lambda vertex: self.cards[vertex].score)
        return [groups[score] for score in sorted(groups, reverse=True)]

    def tpns(self, players: int) -> tuple[int, ...]:
        return tuple(self.cards[vertex].tpn for vertex in members(players & self.everyone))

    def _vertices(self, tpns: list[int] | frozenset[int]) -> int:
        vertex, mask = self.vertex, 0
        for tpn in tpns:
            if tpn in vertex:
                mask |= 1 << vertex[tpn]
        return mask

    def _forbidden(self, event: Event) -> Graph:
        barred = [0] * len(self.cards)
        for group in forbidden_in(event, event.rounds_paired + 1):
            together = self._vertices(group)
            for vertex in members(together):
                barred[vertex] |= together
        return barred

    def _due_same_colour(self) -> Graph:
        """C3: two players with the same absolute preference do not meet."""
        barred = [0] * len(self.cards)
        for colour in Colour:
            absolute = (colour, Strength.ABSOLUTE)
            due = [
                vertex
                for vertex, card in enumerate(self.cards)
                if card.preference == absolute and not (card.topscorer and self._topscorers_exempt)
            ]
            together = bits(due)
            for vertex in due:
                barred[vertex] = together
        return barred
