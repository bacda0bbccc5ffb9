"""The steps that both systems share: rank the field, apply the rule for the bye, then pair the brackets in turn."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from pairing._brackets.bracket import Bracket, Candidate, Lineup
from pairing._brackets.fast_search import solve_quickly
from pairing._brackets.weighted_search import solve_by_weights
from pairing._burstein import BURSTEIN
from pairing._cards import pairing_cards
from pairing._colour_allocation import white_and_black
from pairing._dutch import DUTCH
from pairing._event import Event, System
from pairing._matching.graph import Graph, Pair
from pairing._matching.maximum import Matching
from pairing._reasons import Ground, Reason
from pairing._search_limits import Budget, Limits
from pairing._search_log import Bar, BoardLog
from pairing._validation import check_next_round

SYSTEMS = {System.DUTCH: DUTCH, System.BURSTEIN: BURSTEIN}


class Step(NamedTuple):
    """One bracket, and the candidate chosen for it."""

    bracket: Bracket
    chosen: Candidate
    weighted: bool = False


class Search:
    """The search for one round's pairing, with its ranked field and its budget."""

    def __init__(self, event: Event, limits: Limits) -> None:
        self.budget = Budget(limits)
        check_next_round(event)
        self.event = event
        self.round = event.rounds_paired + 1
        self.system = SYSTEMS[event.system_for(self.round)]
        self.field = self.system.field(event, pairing_cards(event))

    def line_up(self, meets: Graph) -> Lineup | None:
        """The scoregroups after the rule for the bye, or None if no complete pairing exists."""
        field = self.field
        lineup = Lineup(meets, field.scoregroups(field.everyone))
        matching = Matching(meets, field.everyone, self.budget)
        if not matching.unmatched:
            return lineup
        if matching.unmatched.bit_count() > 1:
            return None
        takers = matching.obstacle().exposable & field.may_take_bye
        return self.system.line_up(field, lineup._replace(bye_takers=takers)) if takers else None

    def steps(self, lineup: Lineup) -> Iterator[Step]:
        """Pair the brackets from the highest score down, passing each one's floaters to the next."""
        rests, floaters = lineup.rests(self.budget), 0
        for depth in range(len(lineup.scoregroups)):
            step = self.best_step(Bracket(self.field, lineup, rests, depth, floaters, self.budget))
            floaters = step.chosen.floaters
            yield step

    def best_step(self, bracket: Bracket) -> Step:
        """The bracket's best candidate: by the fast search, or else by weights."""
        if candidate := solve_quickly(bracket, self.system.rules):
            return Step(bracket, candidate)
        return Step(bracket, solve_by_weights(bracket, self.system.rules), weighted=True)

    def boards(self, steps: list[Step]) -> tuple[BoardLog, ...]:
        pairs = sorted((pair for step in steps for pair in step.chosen.pairs), key=self._board_order)
        return tuple(map(self._with_colours, pairs))

    def _board_order(self, pair: Pair) -> tuple[object, ...]:
        """C.04.2 3.6: the sort key of a board. Rank is here by score and TPN, under either system."""
        first, second = self.field.cards[pair[0]], self.field.cards[pair[1]]
        higher_score, higher_tpn = min((-first.score, first.tpn), (-second.score, second.tpn))
        return higher_score, -first.score - second.score, higher_tpn

    def _with_colours(self, pair: Pair) -> BoardLog:
        higher, lower = self.field.cards[pair[0]], self.field.cards[pair[1]]
        white, black, ground = white_and_black(higher, lower, self.field.initial_colour)
        values = (Decimal(higher.arrival),) if ground is Ground.INITIAL_COLOUR else ()
        return BoardLog(white.tpn, black.tpn, Reason(ground, self.system.articles[ground], values))

    def bars(self, vertex: int, among: int) -> tuple[Bar, ...]:
        """The rules that keep a player from meeting players in `among`, each with the TPNs that it rules out."""
        barred = self.field.barred_from(vertex).items()
        return tuple(
            (self.system.reason(ground), self.field.tpns(others & among))
            for ground, others in barred
            if others & among
        )


def bye_receiver(lineup: Lineup, steps: list[Step]) -> int | None:
    """The vertex of the player who gets the pairing-allocated bye, or None in an even field."""
    return steps[-1].chosen.floaters.bit_length() - 1 if lineup.bye_vertex else lineup.bye
