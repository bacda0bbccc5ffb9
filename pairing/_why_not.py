"""Why two players do not meet: the engine pairs the best round in which they do, and compares."""

from dataclasses import dataclass
from decimal import Decimal

from pairing._brackets.bracket import Lineup
from pairing._engine import Board, run_search
from pairing._errors import InvalidEvent, LimitReached
from pairing._event import Event, Result
from pairing._explanation.comparison import compare
from pairing._formats import rules_of
from pairing._matching.graph import highest, members, with_neighbours
from pairing._messages import Message
from pairing._reasons import Ground, Reason
from pairing._search import Search, Step, bye_receiver
from pairing._search_limits import DEFAULT_LIMITS, BudgetExhausted, Limits
from pairing._wording import breach_text
from pairing._wording.error_text import limit_text
from pairing._wording.names import display_name
from pairing._wording.why_not_text import comparison_text, ruled_out_text


@dataclass(frozen=True)
class WhyNot:
    """Why two players do not meet.

    `str()` gives the answer in words. If the two could meet, `boards` and `bye` are the best round in which they do.
    """

    _reason: Reason
    _message: Message
    bracket: Decimal | None = None  # the score of the first bracket that would change
    boards: tuple[Board, ...] = ()
    bye: int | None = None

    @property
    def article(self) -> str:
        """The rule or criterion that decides, such as "C1". It is empty if none does."""
        return self._reason.article

    def __str__(self) -> str:
        return str(self._message)


def message_of_answer(answer: WhyNot) -> Message:
    """The answer as a message, which is not part of the public API."""
    return answer._message  # noqa: SLF001


def why_not(event: Event, first: int, second: int, *, limits: Limits = DEFAULT_LIMITS) -> WhyNot:
    """Why the players with these TPNs do not meet in the round that `pair(event)` gives."""
    if (rules := rules_of(event.format)).has_schedule:
        raise InvalidEvent(
            f"In a {rules.name} the schedule alone decides who meets, so there is no reason to give."
        )
    for tpn in first, second:
        if tpn not in event.by_tpn:
            raise InvalidEvent(f"No player has TPN {tpn}.")
    if first == second:
        raise InvalidEvent("Choose two different players.")
    search = Search(event, limits)
    if second not in search.field.vertex:
        first, second = second, first
    if ground := _ground_against_meeting(search, first, second):
        return _answer_from_ground(search, first, second, ground)
    actual, steps = run_search(search)
    if Board(first, second) in actual.boards or Board(second, first) in actual.boards:
        return _answer_from_ground(search, first, second, Ground.PAIRED)
    try:
        return _answer_by_comparison(search, steps, search.field.vertex[first], search.field.vertex[second])
    except BudgetExhausted as exhausted:
        raise LimitReached(limit_text(exhausted.limit), actual.log) from None


def _ground_against_meeting(search: Search, first: int, second: int) -> Ground | None:
    vertex = search.field.vertex
    if first not in vertex:
        return Ground.SITS_OUT
    bars = search.bars(vertex[first], among=1 << vertex[second])
    return bars[0][0].ground if bars else None


def _answer_from_ground(search: Search, first: int, second: int, ground: Ground) -> WhyNot:
    """The answer where no comparison is needed: the two may not meet, or they do meet."""
    reason, players = search.system.reason(ground), search.event.by_tpn
    one, other = display_name(players[first]), display_name(players[second])
    for number, record in enumerate(players[first].history(search.round - 1), 1):
        if ground is Ground.MET and record[:2] == (Result.POSTPONED, second):
            return WhyNot(
                reason, breach_text.POSTPONED(first=one, second=other, round=number, article=reason.article)
            )
    return WhyNot(reason, ruled_out_text(one, other, reason))


def _answer_by_comparison(search: Search, actual: list[Step], first: int, second: int) -> WhyNot:
    """Pair the round with these two vertices forced to meet, and say what would be worse."""
    field = search.field
    lineup = search.line_up(
        with_neighbours(with_neighbours(field.meets, first, 1 << second), second, 1 << first)
    )
    if lineup is None:
        reason = search.system.reason(Ground.COMPLETION)
        return WhyNot(reason, _comparison(search, first, second, reason))
    steps = list(search.steps(lineup))
    boards = tuple(Board(board.white, board.black) for board in search.boards(steps))
    receiver = bye_receiver(lineup, steps)
    bye = None if receiver is None else field.cards[receiver].tpn

    # The bye comes first, then the highest bracket that is paired differently.
    if lineup.bye_takers and (
        bye_reason := search.system.compare_byes(
            field, _bye_taker(actual[0].bracket.lineup), _bye_taker(lineup)
        )
    ):
        return WhyNot(bye_reason, _comparison(search, first, second, bye_reason), None, boards, bye)
    actual_step, alternative_step = next(
        both for both in zip(actual, steps, strict=True) if both[0].chosen != both[1].chosen
    )
    reason = compare(search.system, actual_step, alternative_step)
    return WhyNot(
        reason,
        _comparison(search, first, second, reason, alternative_step),
        actual_step.bracket.score,
        boards,
        bye,
    )


def _bye_taker(lineup: Lineup) -> int:
    return highest(lineup.meets[highest(lineup.bye_vertex)]) if lineup.bye is None else lineup.bye


def _comparison(search: Search, first: int, second: int, reason: Reason, step: Step | None = None) -> Message:
    cards = search.field.cards
    floaters = members(step.chosen.floaters) if step and not step.bracket.is_last else []
    return comparison_text(
        search.event.system_for(search.round),
        [(display_name(cards[vertex]), cards[vertex].score) for vertex in (first, second)],
        reason,
        step.bracket.score if step else None,
        [display_name(cards[vertex]) for vertex in floaters],
    )
