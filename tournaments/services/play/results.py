"""Entering results and checking them. A round closes with its last result, and opens again if one is cleared."""

from datetime import date
from types import EllipsisType
from typing import Any

from django.db.models import Case, QuerySet, Value, When
from django.utils import timezone
from django.utils.formats import time_format
from django.utils.translation import gettext as _

from pairing import Colour, Result
from pairing._internal import Message, Wording, on_day
from tournaments.formats import format_of
from tournaments.messages import game_terms, in_words, summaries
from tournaments.models import HistoryEntry, Record, Tournament, User
from tournaments.services.compiled_queries import compiled
from tournaments.services.refusals import Locked, Refused
from tournaments.services.state import boards
from tournaments.services.state.board_outcomes import ENTERABLE, FINAL, PLAYING, POSTPONED, Outcome
from tournaments.services.state.boards import Board
from tournaments.services.state.schedule import rounds_published
from tournaments.services.storage.revisions import Touched, TouchedBoard
from tournaments.services.storage.round_states import close_or_reopen
from tournaments.services.storage.writer import changing


class StaleResult(Refused):
    """A refusal because another desk changed the board first. `board` is as it now stands."""

    def __init__(self, message: str, board: Board) -> None:
        super().__init__(message)
        self.board = board


class SlipDiffers(Refused):
    """The slip and the result that was entered do not agree."""


def record(
    tournament: Tournament,
    board_id: int,
    outcome: Outcome,
    *,
    replacing: Outcome,
    by: User | None,
    players: str = "",
    until: date | None = None,
    replacing_until: date | EllipsisType | None = ...,
    token: str = "",
    amended: int = 0,
) -> Board:
    """Enter a result. `replacing` is the outcome that the desk showed: if the board has another, it is refused.

    `players` is `players_of` the board that the desk showed, if it was sent.
    `until` is the day of a postponed game, and `replacing_until` the day that the desk showed, if it was sent.
    `token` is an idempotency key: a change is applied once, however often and however late it is sent. `amended` is
    its version, which rises with each keystroke that altered it while it waited for a response. A later version may
    overwrite what an earlier one wrote, and an earlier one that arrives after it is ignored.
    """
    if outcome not in ENTERABLE:
        raise Refused(_("That is not a result."), "result")
    until = until if outcome == POSTPONED else None
    with changing(tournament, by) as change:
        white, black = _seats(tournament, board_id, players)
        board = boards.board_of(white, black)
        if earlier := _last_noted(tournament, token):
            if earlier.get("amended", 0) >= amended:
                return board
            if (earlier.get("after"), earlier.get("until")) == (
                board.outcome.code,
                _iso(board.postponed_until),
            ):
                replacing, replacing_until = board.outcome, board.postponed_until
        is_as_seen = board.outcome == replacing and replacing_until in (..., board.postponed_until)
        # The same result from two desks is no conflict. Nor is a stored day that this desk neither sets nor removes.
        removes_the_day = replacing == POSTPONED and replacing_until is not None
        keeps_the_day = until == board.postponed_until or (until is None and not removes_the_day)
        if outcome == board.outcome and keeps_the_day:
            # Note this version, so that an earlier one that is still on its way is ignored.
            if amended and is_as_seen:
                change.note(
                    "result.keep",
                    _summary(summaries.RESULT_NOT_SENT, board),
                    Touched.NOTHING_PUBLIC,
                    token=token,
                    amended=amended,
                )
            return board
        if not is_as_seen:
            raise _stale_result(board)
        published = rounds_published(tournament)
        format = format_of(tournament)
        paired = format.last_paired_on_results(published)
        _check_timing(board, outcome, published, paired)
        is_late = paired > board.round_number and not outcome.is_open
        write(white, black, outcome, by, postponed_until=until, settled_in=paired if is_late else None)
        stays_in_play = _other_games_in_play(tournament, board)
        if not stays_in_play:
            close_or_reopen(tournament, board.round_number)
        change.note(
            "result.record",
            _summary(summaries.RESULT, board, result=_outcome_message(outcome, until)),
            _touched_board(board)
            if stays_in_play and not format.ranks_rounds_in_play
            else Touched.EVERYTHING,
            record=board.id,
            round=board.round_number,
            board=board.number,
            before=board.outcome.code,
            after=outcome.code,
            until=_iso(until),
            token=token,
            amended=amended,
        )
        return boards.board_of(white, black)


def check(
    tournament: Tournament, board_id: int, slip: Outcome, *, by: User | None, players: str = ""
) -> Board:
    """Mark the board as checked if its result slip agrees with the entered result. The result is never changed."""
    if slip not in FINAL:
        raise Refused(_("That is not a result."), "result")
    with changing(tournament, by) as change:
        white, black = _seats(tournament, board_id, players)
        board = boards.board_of(white, black)
        if board.outcome != slip:
            message = _("The slip says %(slip)s, but board %(board)d has %(result)s.")
            if not (result := board.outcome.label):
                message = _("The slip says %(slip)s, but board %(board)d has no result.")
            raise SlipDiffers(message % {"slip": slip.label, "board": board.number, "result": result})
        if not board.checked:
            _store_both(white, black, checked=True)
            change.note(
                "result.check",
                _summary(summaries.SLIP_AGREES, board, result=slip.message),
                _touched_board(board),
                record=board.id,
                round=board.round_number,
                board=board.number,
            )
        return boards.board_of(white, black)


def players_of(board: Board) -> str:
    """A key for a board's two players. It is sent with the board's id, which a restored backup can reuse."""
    return f"{board.white.pk}:{board.black.pk}"


def write(white: Record, black: Record, outcome: Outcome, by: User | None, **also: Any) -> None:
    """Store a board's outcome for standings, pairing and rating alike. The caller holds the tournament's lock."""
    white.result, black.result = outcome.white, outcome.black
    if not outcome.is_forfeit:  # an imported forfeit may have had no colours
        white.colour, black.colour = Colour.WHITE, Colour.BLACK
    for seat in (white, black):  # entered again or corrected, a withdrawal's forfeit still ends with a return
        has_left = seat.entry.is_withdrawn and not seat.entry.is_entered_for(seat.round_number)
        seat.by_withdrawal = seat.result == Result.FORFEIT_LOSS and (has_left or seat.by_withdrawal)
    _store_both(
        white,
        black,
        "result",
        "colour",
        "by_withdrawal",
        rated=outcome.rated,
        rating_result="",
        rating_colour="",
        checked=False,
        entered_by=by,
        entered_at=timezone.now(),
        **also,
    )


def store(seat: Record, **values: Any) -> None:
    for name, value in values.items():
        setattr(seat, name, value)
    seat.save(update_fields=list(values))


def _store_both(white: Record, black: Record, *own: str, **shared: Any) -> None:
    """Store a board's records in one statement: the columns in `own` as each has them, and the `shared` values."""
    for name, value in shared.items():
        setattr(white, name, value)
        setattr(black, name, value)
    by_seat = {
        name: Case(When(pk=white.pk, then=Value(getattr(white, name))), default=Value(getattr(black, name)))
        for name in own
    }
    Record.objects.filter(pk__in=[white.pk, black.pk]).update(**by_seat, **shared)


def _seats(tournament: Tournament, board_id: int, players: str) -> tuple[Record, Record]:
    white, black = boards.seats(tournament, board_id)
    if players and players != players_of(boards.board_of(white, black)):
        raise Refused(
            _("This board no longer exists: its players or colours were changed, or it was unpaired.")
        )
    return white, black


def _last_noted(tournament: Tournament, token: str) -> dict[str, Any] | None:
    """The history data of the latest version of the change with this token, or None."""
    return next(iter(_noted_with_token(tournament.pk, token)), None) if token else None


@compiled
def _noted_with_token(tournament_id: int, token: str) -> QuerySet[HistoryEntry, Any]:
    noted = HistoryEntry.objects.filter(tournament=tournament_id, token=token)
    return noted.values_list("data", flat=True)[:1]


def _iso(day: date | None) -> str:
    return day.isoformat() if day else ""


def _summary(summary: Wording, board: Board, **more: str) -> Message:
    names = {"white": board.white.name, "black": board.black.name}
    return summary(round=board.round_number, board=board.number, **names, **more)


def _outcome_message(outcome: Outcome, until: date | None) -> str:
    return (
        game_terms.POSTPONED_UNTIL(day=on_day(until)) if until else outcome.message or game_terms.NO_RESULT()
    )


def _touched_board(board: Board) -> TouchedBoard:
    return TouchedBoard(board.round_number, (board.white.pk, board.black.pk))


def _other_games_in_play(tournament: Tournament, board: Board) -> bool:
    """Whether another game of its round is being played, so that this result neither closes nor reopens it."""
    return bool(boards.numbers_in_play(tournament, board.round_number) - {board.number})


def _stale_result(board: Board) -> StaleResult:
    if board.outcome == PLAYING:
        message = _("%(who)s cleared the result on board %(board)d at %(time)s. Yours was not saved.")
        if not board.entered_at:
            message = _("The result on board %(board)d has been taken back. Yours was not saved.")
    elif board.entered_at:
        message = _("%(who)s entered %(result)s on board %(board)d at %(time)s. Yours was not saved.")
    else:
        message = _("Board %(board)d already has the result %(result)s. Yours was not saved.")
    about = {
        "who": board.entered_by or _("Another desk"),
        "result": in_words(_outcome_message(board.outcome, board.postponed_until)),
        "board": board.number,
        "time": time_format(timezone.localtime(board.entered_at)),
    }
    return StaleResult(message % about, board)


def _check_timing(board: Board, outcome: Outcome, published: int, paired_on_results: int) -> None:
    about = {"round": board.round_number, "latest": paired_on_results}
    if board.round_number > published:
        raise Locked(_("Publish round %(round)d before entering its results.") % about)
    if board.is_settled(paired_on_results):
        message = _(
            "Round %(latest)d was paired on this result, so the arbiter must correct it (C.04.2 4.3)."
        )
        raise Locked(message % about)
    if outcome == PLAYING and board.round_number < paired_on_results:
        raise Locked(
            _("Round %(latest)d is published, so this game can be postponed but not cleared.") % about
        )
