"""The Burstein quality criteria, C5 to C8, and the order of pairings (article 4)."""

from collections.abc import Hashable

from pairing._brackets.criteria_cost import Criterion, Measure
from pairing._brackets.system_rules import Rules
from pairing._colour_allocation import want_same_colour
from pairing._matching.graph import Pair, highest, members
from pairing._matching.incremental import IncrementalMatching
from pairing._reasons import Ground


class BursteinRules(Rules):
    criteria = (
        Criterion("C5", Ground.FLOATERS),
        Criterion("C6", Ground.FLOATER_SCORES, Measure.SCORES),
        Criterion("C7", Ground.NEXT_FLOATERS),
        Criterion("C7", Ground.NEXT_FLOATER_SCORES, Measure.SCORES),
        Criterion("C8", Ground.COLOURS_REFUSED),
    )

    def pair_cost(self, higher: int, lower: int) -> int:
        refused = want_same_colour(self.cards[higher], self.cards[lower])
        return self.scale.count_cost(Ground.COLOURS_REFUSED) if refused else 0

    def kind(self, vertex: int) -> Hashable:
        return self.cards[vertex].preference.colour

    @staticmethod
    def first_candidate(ranked: list[int], moved_down: int) -> list[Pair]:
        """The first meets the last, the second the second last, and so on."""
        return [(ranked[place], ranked[-1 - place]) for place in range(len(ranked) // 2)]

    def walk(self, matching: IncrementalMatching) -> list[Pair]:
        """Article 4: each player in turn takes the lowest ranked opponent possible, or else floats."""
        players, pairs = self.bracket.players, []
        for vertex in members(players):
            if matching.vertices >> vertex & 1:
                opponent = matching.pair_off(vertex, players, highest)
                if opponent is not None:
                    pairs.append((vertex, opponent))
        return pairs
