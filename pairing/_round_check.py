"""Pair a past round again, and say how the recorded round differs."""

from dataclasses import dataclass

from pairing._engine import Board
from pairing._errors import InvalidEvent, NoLegalPairing
from pairing._event import Colour, Event
from pairing._formats import rules_of
from pairing._search_limits import DEFAULT_LIMITS, Limits
from pairing._wording.log_text import Log


@dataclass(frozen=True)
class RoundCheck:
    """The boards on which a recorded round differs from the engine's. A bye or rest is a board on which Black is 0."""

    round: int
    expected: tuple[Board, ...]
    recorded: tuple[Board, ...]
    log: Log  # also when the round had no legal pairing, which it then states

    @property
    def agrees(self) -> bool:
        return not self.expected and not self.recorded


def check_round(event: Event, round_number: int, *, limits: Limits = DEFAULT_LIMITS) -> RoundCheck:
    """Pair a past round again, and compare opponents and colours.

    Board order is not compared, since an event does not record it. In a round robin with a schedule of its own, only
    a game between players who have already met often enough differs.
    """
    if not 1 <= round_number <= event.rounds_paired:
        raise InvalidEvent(f"Round {round_number} has not been paired.")
    try:
        pairing = rules_of(event.format).expected_round(event, round_number, limits)
        log, expected = pairing.log, [*pairing.boards, *([Board(pairing.bye, 0)] if pairing.bye else [])]
    except NoLegalPairing as failure:
        log, expected = failure.log, []
    recorded = _recorded_boards(event, round_number, set(expected))
    differing = set(expected) ^ set(recorded)
    return RoundCheck(
        round_number,
        tuple(board for board in expected if board in differing),
        tuple(board for board in recorded if board in differing),
        log,
    )


def _recorded_boards(event: Event, round_number: int, expected: set[Board]) -> list[Board]:
    boards, rules = [], rules_of(event.format)
    for player in event.players:
        record = player.record(round_number)
        if rules.is_odd_one_out(event, record):
            boards.append(Board(player.tpn, 0))
        elif record and record.opponent and player.tpn < record.opponent:
            swapped = Board(record.opponent, player.tpn)
            # A forfeit may be recorded without colours, and then either way round will do.
            has_black = record.colour is Colour.BLACK if record.colour else swapped in expected
            boards.append(swapped if has_black else Board(player.tpn, record.opponent))
    return sorted(boards, key=lambda board: (not board.black, min(board)))
