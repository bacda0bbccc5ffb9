"""The Dutch quality criteria, C6 to C21 (article 2.4)."""

from collections.abc import Hashable

from pairing._brackets.criteria_cost import Criterion, Measure
from pairing._brackets.system_rules import Rules
from pairing._cards import DOWN, LEVEL, UP, Card
from pairing._colour_allocation import allocate_colour, want_same_colour
from pairing._colour_preference import Strength, colour_difference
from pairing._dutch import order
from pairing._matching.graph import Pair
from pairing._matching.incremental import IncrementalMatching
from pairing._reasons import Ground

# For the previous round, then the one before it.
_DOWN_AGAIN = (Ground.DOWN_AGAIN, Ground.DOWN_AGAIN_AFTER_TWO)
_LIMBO_AGAIN = (Ground.LIMBO_AGAIN, Ground.LIMBO_AGAIN_AFTER_TWO)
_UP_AGAIN = (Ground.UP_AGAIN, Ground.UP_AGAIN_AFTER_TWO)
_UP_AGAIN_GAPS = (Ground.UP_AGAIN_GAPS, Ground.UP_AGAIN_GAPS_AFTER_TWO)


class DutchRules(Rules):
    criteria = (
        Criterion("C6", Ground.FLOATERS),
        Criterion("C7", Ground.FLOATER_SCORES, Measure.SCORES),
        Criterion("C8", Ground.NEXT_FLOATERS),
        Criterion("C8", Ground.NEXT_FLOATER_SCORES, Measure.SCORES),
        Criterion("C9", Ground.BYE_UNPLAYED),
        Criterion("C10", Ground.WIDE_COLOUR_DIFFERENCE),
        Criterion("C11", Ground.THIRD_COLOUR_RUNNING),
        Criterion("C12", Ground.COLOURS_REFUSED),
        Criterion("C13", Ground.STRONG_COLOURS_REFUSED),
        Criterion("C14", Ground.DOWN_AGAIN),
        Criterion("C15", Ground.UP_AGAIN),
        Criterion("C16", Ground.DOWN_AGAIN_AFTER_TWO),
        Criterion("C17", Ground.UP_AGAIN_AFTER_TWO),
        Criterion("C18", Ground.LIMBO_AGAIN, Measure.SCORES),
        Criterion("C19", Ground.UP_AGAIN_GAPS, Measure.GAPS),
        Criterion("C20", Ground.LIMBO_AGAIN_AFTER_TWO, Measure.SCORES),
        Criterion("C21", Ground.UP_AGAIN_GAPS_AFTER_TWO, Measure.GAPS),
    )

    @property
    def assumes_lone_floater(self) -> bool:
        """C9 holds only where a single downfloater is certain to end with the bye."""
        bye_score = self.bracket.lineup.bye_score
        return self.lone_floater and bye_score is not None and bye_score >= self.bracket.score

    def float_cost(self, vertex: int) -> int:
        card, cost = self.cards[vertex], super().float_cost(vertex)
        if self.assumes_lone_floater:
            cost += card.unplayed * self.scale.count_cost(Ground.BYE_UNPLAYED)
        for ago, received in enumerate(card.floats):
            if received == DOWN and self._is_moved_down(vertex):
                cost += self.scale.score_cost(_LIMBO_AGAIN[ago], card.score)
            elif received == DOWN:
                cost += self.scale.count_cost(_DOWN_AGAIN[ago])
        return cost

    def pair_cost(self, higher: int, lower: int) -> int:
        first, second = self.cards[higher], self.cards[lower]
        cost = self._refusal_cost(first, second) if want_same_colour(first, second) else 0
        if self._is_moved_down(higher):
            for ago, received in enumerate(second.floats):
                if received == UP:
                    cost += self.scale.count_cost(_UP_AGAIN[ago]) + self.scale.score_cost(
                        _UP_AGAIN_GAPS[ago], first.score
                    )
        return cost

    def _refusal_cost(self, higher: Card, lower: Card) -> int:
        """C10 to C13: the cost of a pair in which both want the same colour.

        C10 and C11 can only arise from a refused absolute preference, which C3 allows only in a pair with a
        topscorer.
        """
        cost = self.scale.count_cost(Ground.COLOURS_REFUSED)
        weaker = min(higher.preference.strength, lower.preference.strength)
        if weaker is Strength.STRONG:
            cost += self.scale.count_cost(Ground.STRONG_COLOURS_REFUSED)
        elif weaker is Strength.ABSOLUTE:
            given, _ = allocate_colour(higher, lower, self.bracket.field.initial_colour)
            refused, colour = (
                (lower, given.opposite) if given is higher.preference.colour else (higher, given)
            )
            if abs(colour_difference(refused.colours)) >= 2:
                cost += self.scale.count_cost(Ground.WIDE_COLOUR_DIFFERENCE)
            if refused.colours.endswith(colour * 2):
                cost += self.scale.count_cost(Ground.THIRD_COLOUR_RUNNING)
        return cost

    def kind(self, vertex: int) -> Hashable:
        card = self.cards[vertex]
        absolute = card.preference.strength is Strength.ABSOLUTE and self.bracket.field.has_topscorers
        return (
            card.preference,
            absolute and (colour_difference(card.colours), card.colours[-2:]),
            card.score if self._is_moved_down(vertex) else card.floats.replace(DOWN, LEVEL),
        )

    def _is_moved_down(self, vertex: int) -> bool:
        return bool(self.bracket.moved_down >> vertex & 1)

    @staticmethod
    def first_candidate(ranked: list[int], moved_down: int) -> list[Pair]:
        return order.first_candidate(ranked, moved_down)

    def walk(self, matching: IncrementalMatching) -> list[Pair]:
        return order.walk(self.bracket, matching)
