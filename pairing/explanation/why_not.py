"""Why two players do not meet: the engine pairs the best round in which they do, and compares."""

from decimal import Decimal
from typing import NamedTuple

from pairing.brackets.bracket import Lineup
from pairing.budget import DEFAULT_LIMITS, Exhausted, Limits
from pairing.engine import Board, run
from pairing.errors import InvalidEvent, LimitReached
from pairing.event import Event
from pairing.explanation.comparison import compare
from pairing.explanation.phrases import label, why_not_sentence
from pairing.matching.graph import highest, rewired
from pairing.reasons import Ground, Reason
from pairing.search import Search, Step, bye_receiver


class WhyNot(NamedTuple):
    """`str()` gives the answer in words. Where the two could meet, `boards` and `bye` are the best round for that."""

    reason: Reason
    sentence: str
    bracket: Decimal | None = None  # the score of the first bracket that would change
    boards: tuple[Board, ...] = ()
    bye: int | None = None

    def __str__(self) -> str:
        return self.sentence


def why_not(event: Event, first: int, second: int, *, limits: Limits = DEFAULT_LIMITS) -> WhyNot:
    """Why the players with these TPNs do not meet in the round that `pair(event)` gives."""
    for tpn in first, second:
        if tpn not in event.by_tpn:
            raise InvalidEvent(f"No player has TPN {tpn}.")
    if first == second:
        raise InvalidEvent("Choose two different players.")
    search = Search(event, limits)
    if second not in search.field.vertex:
        first, second = second, first
    answer = _ruled_out(search, first, second) or _compared(search, first, second)
    one, other = (label(tpn, event.by_tpn[tpn].name) for tpn in (first, second))
    return answer._replace(sentence=why_not_sentence(one, other, answer.reason, answer.bracket))


def _ruled_out(search: Search, first: int, second: int) -> WhyNot | None:
    vertex = search.field.vertex
    if first not in vertex:
        return WhyNot(search.system.reason(Ground.SITS_OUT), "")
    for ground, barred in search.field.barred_from(vertex[first]).items():
        if barred >> vertex[second] & 1:
            return WhyNot(search.system.reason(ground), "")
    return None


def _compared(search: Search, first: int, second: int) -> WhyNot:
    actual, steps = run(search)
    if Board(first, second) in actual.boards or Board(second, first) in actual.boards:
        return WhyNot(search.system.reason(Ground.PAIRED), "")
    try:
        return _best_round_with(search, steps, search.field.vertex[first], search.field.vertex[second])
    except Exhausted as limit:
        raise LimitReached(str(limit), actual.log) from None


def _best_round_with(search: Search, actual: list[Step], first: int, second: int) -> WhyNot:
    field, system = search.field, search.system
    lineup = search.line_up(rewired(rewired(field.meets, first, 1 << second), second, 1 << first))
    if lineup is None:
        return WhyNot(system.reason(Ground.COMPLETION), "")
    steps = list(search.steps(lineup))
    reason, score = _first_difference(search, actual, steps)
    boards = tuple(Board(board.white, board.black) for board in search.boards(steps))
    bye = bye_receiver(lineup, steps)
    return WhyNot(reason, "", score, boards, None if bye is None else field.cards[bye].tpn)


def _first_difference(search: Search, actual: list[Step], other: list[Step]) -> tuple[Reason, Decimal | None]:
    """The bye comes first, then the highest bracket that is paired differently."""
    lineups = actual[0].bracket.lineup, other[0].bracket.lineup
    if lineups[0].bye_takers and (
        reason := search.system.compare_byes(search.field, _a_bye_taker(lineups[0]), _a_bye_taker(lineups[1]))
    ):
        return reason, None
    ours, theirs = next(
        steps for steps in zip(actual, other, strict=True) if steps[0].chosen != steps[1].chosen
    )
    return compare(search.system, ours, theirs), ours.bracket.score


def _a_bye_taker(lineup: Lineup) -> int:
    return highest(lineup.meets[highest(lineup.bye_vertex)]) if lineup.bye is None else lineup.bye
