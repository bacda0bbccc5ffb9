"""Pairs the next round of a Swiss, and builds its search log."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any, NamedTuple

from pairing._errors import LimitReached, NoLegalPairing
from pairing._event import Event, System
from pairing._explanation.bye import explain_bye
from pairing._explanation.floaters import explain_floaters
from pairing._explanation.no_legal_pairing import explain_impasse
from pairing._search import Search, Step, bye_receiver
from pairing._search_limits import Budget, BudgetExhausted, Limits
from pairing._search_log import BracketLog, FloaterLog, Outcome, PlayerLog, SearchLog
from pairing._version import __version__
from pairing._wording.error_text import limit_text
from pairing._wording.impasse_text import impasse_summary
from pairing._wording.log_text import Log, search_log_of

Progress = Callable[[int, int], None]

_SECONDS_TO_EXPLAIN = 3.0
# Where club-mates float by the dozen, their reasons repeat each other, and nobody should wait long for them all.
_FEW_FLOATERS = 4
_SECONDS_FOR_MANY_FLOATERS = 0.5


class Board(NamedTuple):
    """One game of a round: the TPNs of White and Black."""

    white: int
    black: int


@dataclass(frozen=True)
class Pairing:
    """A whole round, by TPN. A Swiss's boards are in the order of C.04.2 3.6.

    A round robin has no `system`, and its `bye` is whoever rests.
    """

    round: int
    system: System | None
    boards: tuple[Board, ...]
    bye: int | None
    log: Log


def search_round(event: Event, limits: Limits, progress: Progress | None, explain: bool) -> Pairing:
    """Pair a Swiss's next round, as `pair` describes."""
    search = Search(event, limits)
    pairing, steps = run_search(search, progress)
    if explain:
        return replace(pairing, log=Log(_with_floaters_explained(search, steps, search_log_of(pairing.log))))
    return pairing


def run_search(search: Search, progress: Progress | None = None) -> tuple[Pairing, list[Step]]:
    """Carry out a search, and return the round with the step taken in each bracket."""
    field, budget = search.field, search.budget
    steps: list[Step] = []
    brackets: list[BracketLog] = []
    try:
        lineup = search.line_up(field.meets)
        if lineup is None:
            log = _search_log(search, Outcome.NO_LEGAL_PAIRING, [], impasse=explain_impasse(search))
            raise NoLegalPairing(impasse_summary(log), Log(log))
        nodes, seconds, placed = budget.nodes, budget.seconds, 0
        for step in search.steps(lineup):
            steps.append(step)
            brackets.append(_bracket_log(step, budget.nodes - nodes, budget.seconds - seconds))
            placed += 2 * len(step.chosen.pairs)
            if progress:
                progress(len(field.cards) if step.bracket.is_last else placed, len(field.cards))
            nodes, seconds = budget.nodes, budget.seconds
    except BudgetExhausted as exhausted:
        # Drop the pairs of the finished brackets, so that nobody mistakes part of a round for a pairing.
        unpaired = [bracket._replace(pairs=(), floaters=()) for bracket in brackets]
        message = limit_text(exhausted.limit)
        log = _search_log(
            search, Outcome.LIMIT_REACHED, unpaired, limit=str(message), passed_limit=exhausted.limit
        )
        raise LimitReached(message, Log(log)) from None

    receiver = bye_receiver(lineup, steps)
    bye = None if receiver is None else explain_bye(search, lineup, receiver)
    log = _search_log(search, Outcome.PAIRED, brackets, bye=bye, boards=search.boards(steps))
    boards = tuple(Board(board.white, board.black) for board in log.boards)
    return Pairing(log.round, log.system, boards, bye.tpn if bye else None, Log(log)), steps


def _with_floaters_explained(search: Search, steps: list[Step], log: SearchLog) -> SearchLog:
    """The log with each floater's reason.

    The round is already paired, so running out of time here loses only the remaining reasons.
    """
    for_few, for_many = (
        Budget(Limits(seconds=min(seconds, search.budget.limits.seconds)))
        for seconds in (_SECONDS_TO_EXPLAIN, _SECONDS_FOR_MANY_FLOATERS)
    )
    brackets = (
        bracket._replace(
            floaters=explain_floaters(
                search, step, for_few if len(bracket.floaters) <= _FEW_FLOATERS else for_many
            )
        )
        for step, bracket in zip(steps, log.brackets, strict=True)
    )
    return log._replace(brackets=tuple(brackets), explained=True)


def _bracket_log(step: Step, nodes: int, seconds: float) -> BracketLog:
    bracket, field = step.bracket, step.bracket.field
    return BracketLog(
        bracket.score,
        field.tpns(bracket.players),
        field.tpns(bracket.moved_down),
        tuple((field.cards[higher].tpn, field.cards[lower].tpn) for higher, lower in step.chosen.pairs),
        tuple(map(FloaterLog, field.tpns(step.chosen.floaters))),
        step.weighted,
        nodes,
        seconds,
    )


def _search_log(
    search: Search, outcome: Outcome, brackets: list[BracketLog], **outcome_fields: Any
) -> SearchLog:
    event, field = search.event, search.field
    return SearchLog(
        __version__,
        search.round,
        event.rounds,
        event.system_for(search.round),
        event.seeding_rounds if event.system is System.BURSTEIN else 0,
        outcome,
        search.budget.nodes,
        search.budget.seconds,
        event.initial_colour,
        tuple(map(PlayerLog._make, map(attrgetter(*PlayerLog._fields), field.cards))),
        tuple(
            sorted((player.tpn, player.name) for player in event.players if player.tpn not in field.vertex)
        ),
        tuple(brackets),
        **outcome_fields,
    )
