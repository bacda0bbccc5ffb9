"""Entering results and checking them. A round closes with its last result, and opens again if one is cleared."""

from datetime import date
from typing import Any

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from pairing import Colour
from tournaments.models import Record, Tournament, User
from tournaments.services.play.rounds import close_or_reopen
from tournaments.services.refusals import Locked, Refused
from tournaments.services.state import boards
from tournaments.services.state.boards import Board
from tournaments.services.state.outcomes import ENTERABLE, FINAL, PLAYING, POSTPONED, Outcome
from tournaments.services.state.schedule import rounds_published
from tournaments.services.storage.writer import changing


class StaleResult(Refused):
    """Another desk was first. `board` is as it now stands."""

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
    until: date | None = None,
    token: str = "",
) -> Board:
    """`replacing` is what the desk was showing. If that is no longer so, nothing is overwritten.

    `until` is the day of a postponed game. `token` names one key press, so that it counts once however often
    and however late it is sent.
    """
    if outcome not in ENTERABLE:
        raise Refused(_("That is not a result."), "result")
    until = until if outcome == POSTPONED else None
    with changing(tournament, by) as change:
        white, black = boards.seats(tournament, board_id)
        board = boards.board_of(white, black)
        # The same result from two desks is no conflict.
        keeps_the_day = until == board.postponed_until or (until is None and replacing != POSTPONED)
        if outcome == board.outcome and keeps_the_day:
            return board
        if token and tournament.history.filter(action="result.record", data__token=token).exists():
            return board
        if board.outcome != replacing:
            raise _stale(board)
        published = rounds_published(tournament)
        _check_timing(board, outcome, published)
        is_late = published > board.round_number and not outcome.is_open
        write(white, black, outcome, by, postponed_until=until, settled_in=published if is_late else None)
        close_or_reopen(tournament, board.round_number)
        result = outcome.label or outcome.description
        if until:
            result = _("Postponed until %(day)s") % {"day": date_format(until, "j M Y")}
        change.note(
            "result.record",
            f"{describe(board)}: {result}",
            record=board.id,
            round=board.round_number,
            board=board.number,
            before=board.outcome.code,
            after=outcome.code,
            token=token,
            **({"mid_round": True} if _others_play_on(tournament, board) else {}),
        )
        return boards.board_of(white, black)


def check(tournament: Tournament, board_id: int, slip: Outcome, *, by: User | None) -> Board:
    """The second pass: tick the board if its slip agrees with it. The result itself is never changed."""
    if slip not in FINAL:
        raise Refused(_("That is not a result."), "result")
    with changing(tournament, by) as change:
        white, black = boards.seats(tournament, board_id)
        board = boards.board_of(white, black)
        if board.outcome != slip:
            message = _("The slip says %(slip)s, but board %(board)d has %(result)s.")
            result = board.outcome.label or _("no result")
            raise SlipDiffers(message % {"slip": slip.label, "board": board.number, "result": result})
        if not board.checked:
            for seat in (white, black):
                store(seat, checked=True)
            summary = _("%(board)s: %(result)s agrees with the slip")
            change.note(
                "result.check",
                summary % {"board": describe(board), "result": slip.label},
                record=board.id,
                round=board.round_number,
                board=board.number,
            )
        return boards.board_of(white, black)


def describe(board: Board) -> str:
    return _("Round %(round)d, board %(board)d, %(white)s against %(black)s") % {
        "round": board.round_number,
        "board": board.number,
        "white": board.white.name,
        "black": board.black.name,
    }


def write(white: Record, black: Record, outcome: Outcome, by: User | None, **also: Any) -> None:
    """Give a board the outcome that counts for everything. The caller holds the tournament's lock."""
    now = timezone.now()
    for seat, result, colour in ((white, outcome.white, Colour.WHITE), (black, outcome.black, Colour.BLACK)):
        store(
            seat,
            result=result,
            colour=seat.colour if outcome.is_forfeit else colour,  # an imported forfeit may have had none
            rated=outcome.rated,
            rating_result="",
            rating_colour="",
            checked=False,
            entered_by=by,
            entered_at=now,
            **also,
        )


def store(seat: Record, **values: Any) -> None:
    for name, value in values.items():
        setattr(seat, name, value)
    seat.save(update_fields=list(values))


def _others_play_on(tournament: Tournament, board: Board) -> bool:
    """Then the round was in play and still is, and readers need look at no board but this."""
    playing = tournament.records.filter(round_number=board.round_number, result=PLAYING.white)
    return playing.exclude(board=board.number).exists()


def _stale(board: Board) -> StaleResult:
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
        "result": board.outcome.label,
        "board": board.number,
        "time": f"{timezone.localtime(board.entered_at):%H:%M}",
    }
    return StaleResult(message % about, board)


def _check_timing(board: Board, outcome: Outcome, published: int) -> None:
    about = {"round": board.round_number, "latest": published}
    if board.round_number > published:
        raise Locked(_("Publish round %(round)d before entering its results.") % about)
    if board.is_settled(published):
        message = _(
            "Round %(latest)d was paired on this result, so the arbiter must correct it (C.04.2 4.3)."
        )
        raise Locked(message % about)
    if outcome == PLAYING and board.round_number < published:
        raise Locked(
            _("Round %(latest)d is published, so this game can be postponed but not cleared.") % about
        )
