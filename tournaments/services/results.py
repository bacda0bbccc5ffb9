"""Entering and correcting results. A round closes with its last result, and opens again if one is cleared."""

from django.utils import timezone
from django.utils.translation import gettext as _

from pairing import Colour, Result
from tournaments.models import Record, Round, Tournament, User
from tournaments.services import boards
from tournaments.services.boards import Board
from tournaments.services.outcomes import ENTERABLE, PLAYING, Outcome
from tournaments.services.refusals import Locked, Refused, StaleResult
from tournaments.services.writer import changing


def record(
    tournament: Tournament, board_id: int, outcome: Outcome, *, replacing: Outcome, by: User | None
) -> Board:
    """`replacing` is what the desk was showing. If that is no longer so, nothing is overwritten."""
    if outcome not in ENTERABLE:
        raise Refused(_("That is not a result."), "result")
    with changing(tournament, by) as change:
        white, black = boards.seats(tournament, board_id)
        current = boards.outcome_of(white, black)
        # The same result sent twice, or by two desks, is no conflict.
        if current != outcome:
            if current != replacing:
                raise _stale(boards.board(tournament, board_id))
            _check_timing(tournament, white.round_number, current, outcome)
            _write(white, outcome.white, Colour.WHITE, outcome, by)
            _write(black, outcome.black, Colour.BLACK, outcome, by)
            _close_or_reopen(tournament, white.round_number)
            about = {"round": white.round_number, "board": white.board}
            summary = _("Round %(round)d, board %(board)d, %(white)s against %(black)s: %(result)s") % {
                "white": white.entry.name,
                "black": black.entry.name,
                "result": outcome.label or outcome.description,
                **about,
            }
            change.note(
                "result.record", summary, record=white.pk, before=current.code, after=outcome.code, **about
            )
        return boards.board(tournament, board_id)


def _stale(board: Board) -> StaleResult:
    if board.outcome == PLAYING:
        message = _("%(who)s cleared the result on board %(board)d at %(time)s. Yours was not saved.")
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


def _check_timing(tournament: Tournament, number: int, current: Outcome, outcome: Outcome) -> None:
    states = dict(tournament.rounds.values_list("number", "state"))
    following = states.get(number + 1, Round.State.DRAFT)
    about = {"round": number, "next": number + 1}
    if states[number] == Round.State.DRAFT:
        raise Locked(_("Publish round %(round)d before entering its results.") % about)
    if outcome == PLAYING and following != Round.State.DRAFT:
        raise Locked(_("Round %(next)d is published, so this result can be changed but not cleared.") % about)
    if following == Round.State.CLOSED and not current.is_open:
        message = _(
            "Round %(next)d is over, so the standings keep this result of round %(round)d (C.04.2 4.3)."
        )
        raise Locked(message % about)


def _write(seat: Record, result: Result, colour: Colour, outcome: Outcome, by: User | None) -> None:
    Record.objects.filter(pk=seat.pk).update(
        result=result,
        colour=seat.colour if outcome.is_forfeit else colour,  # an imported forfeit may have had none
        rated=outcome.rated,
        postponed_until=None,
        entered_by=by,
        entered_at=timezone.now(),
    )


def _close_or_reopen(tournament: Tournament, number: int) -> None:
    in_play = tournament.records.filter(round_number=number, result=Result.PLAYING).exists()
    state = Round.State.PUBLISHED if in_play else Round.State.CLOSED
    tournament.rounds.filter(number=number).exclude(state=state).update(state=state)
