"""A round's page at the desk: entering results, and polling for those entered at other desks."""

from datetime import date
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from pairing import Result
from tournaments.formats import format_of
from tournaments.forms.typed_fields import DateField
from tournaments.models import Role, Round, Tournament
from tournaments.services.play import corrections, results, schedule_changes
from tournaments.services.play.pairing_readiness import Step, in_play_note, is_outdated
from tournaments.services.refusals import Refused
from tournaments.services.state import boards, tournament_cache
from tournaments.services.state.board_outcomes import Outcome
from tournaments.services.state.boards import Board
from tournaments.services.storage.revisions import Revisions
from tournaments.services.storage.writer import Action, collect_actions
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.desk import result_table
from tournaments.views.desk.page_frame import Frame, page
from tournaments.views.desk.pairing_explanations import why_not_form
from tournaments.views.log_sections import log_sections

MAX_TOKEN = 40
MAX_DIGITS = 6


@desk_view(Role.RESULTS)
def show(request: MemberRequest, tournament: Tournament, number: int) -> HttpResponse:
    round = get_object_or_404(tournament.rounds.defer("log", "engine_input"), number=number)
    if round.is_draft and request.role < Role.ARBITER:
        raise Http404
    frame, cache = Frame.read(tournament), tournament_cache.of(tournament)
    rounds, format = frame.rounds, format_of(tournament)
    sheet = _sheet(round, cache)
    is_arbiter = request.role >= Role.ARBITER
    context: dict[str, Any] = {
        "tab": frame.tab_of(tournament, number),
        "round": round,
        "sheet": sheet,
        "is_arbiter": is_arbiter,
        "form": why_not_form(round) if round.entry_ids and is_arbiter else None,
    }
    if round.is_draft:
        is_due = (frame.due.step, frame.due.round_number) == (Step.PUBLISH, number)  # so it is up to date
        context |= {"is_outdated": not is_due and is_outdated(round), "sections": log_sections(round.log)}
    else:
        paired = format.last_paired_on_results(sum(not each.is_draft for each in rounds))
        postponed = boards.postponed(tournament)
        context |= {
            "entering": result_table.table_context(tournament, sheet.boards, paired),
            "deadline": corrections.reach_of(tournament, number, rounds)[1] if number < paired else "",
            "may_change": number >= paired,
            "postponed": [board for board in postponed if board.round_number != number],
            "has_postponed": any(board.round_number == number for board in postponed),
        }
    if is_arbiter:
        context["schedule_breaches"] = schedule_changes.standing_breaches(cache)
    return page(request, tournament, "round", frame, **context)


def _sheet(round: Round, cache: tournament_cache.TournamentCache) -> boards.RoundSheet:
    if round == cache.current_round:
        return cache.sheet(round)
    # The cached snapshot may lack results of a round in play, and so have wrong scores for a later draft.
    return boards.sheet(round, cache.state if all(each.is_closed for each in cache.rounds) else None)


@desk_view(Role.RESULTS)
@require_safe
def changes(request: MemberRequest, tournament: Tournament, number: int) -> HttpResponse:
    """Return the round's boards to a polling desk, or 204. Polls are frequent, so a 204 reads only the revision."""
    if request.GET.get("revision") == str(tournament.revision):
        return HttpResponse(status=204)
    cache = tournament_cache.of(tournament)
    rounds = cache.rounds
    round: Round | None = next((each for each in rounds if each.number == number), None)
    if round is None:
        return result_table.json_answer(tournament, gone=True)
    found = cache.sheet(round).boards
    return result_table.json_answer(
        tournament,
        layout=result_table.layout_digest(found, format_of(tournament).last_paired_on_results(len(rounds))),
        badge=render_to_string("parts/round_state.html", {"round": round}),
        boards=[result_table.board_state(board) for board in found],
    )


@desk_view(Role.RESULTS)
@require_POST
def record_result(request: MemberRequest, tournament: Tournament, board_id: int) -> HttpResponse:
    """Enter a result, or with `slip` check one against its slip. A refusal includes the board's current state."""
    outcome, problem = Outcome.parse(request.POST.get("result", "")), None
    try:
        with collect_actions() as actions:
            board = _store_posted(request, tournament, board_id, outcome)
    except Refused as refusal:
        board, problem, actions = boards.board(tournament, board_id), refusal, []
    if request.htmx:
        state = result_table.board_state(board)
        only_change = _only_change(tournament, board, actions)
        return result_table.json_answer(
            tournament, board=state, refusal=str(problem or ""), only_change=only_change
        )
    if problem:
        messages.error(request, str(problem))
    return redirect("desk_round", tournament.slug, board.round_number)


def _store_posted(request: MemberRequest, tournament: Tournament, board_id: int, outcome: Outcome) -> Board:
    posted = request.POST
    players = posted.get("players", "")
    if posted.get("slip"):
        return results.check(tournament, board_id, outcome, by=request.user, players=players)
    return results.record(
        tournament,
        board_id,
        outcome,
        replacing=Outcome.parse(posted.get("shown", "")),
        by=request.user,
        players=players,
        until=_parse_date(posted.get("until", "")),
        replacing_until=_parse_date(posted["shown_until"]) if "shown_until" in posted else ...,
        token=_parse_token(posted.get("token", "")),
        amended=_parse_count(posted.get("amended", "0")),
    )


def _only_change(tournament: Tournament, board: Board, actions: list[Action]) -> dict[str, Any] | None:
    """What brings a page up to date from the revision `since`, if only this board and the count in the bar changed.

    Such a page need not ask for the boards and the next step. A forfeit is left out, since the bar asks about it.
    """
    if len(actions) != 1 or Revisions.of(tournament).base == tournament.revision:
        return None
    [(entry, since)] = actions
    if any(Result.FORFEIT_LOSS in entry.data.get(code, "").split(":") for code in ("before", "after")):
        return None
    note = in_play_note(tournament, board.round_number)
    return {"since": since, "round": board.round_number, "note": note}


def _parse_date(typed: str) -> date | None:
    try:
        return DateField(required=False).clean(typed.strip())  # type: ignore[no-any-return]
    except ValidationError as error:
        raise Refused(error.messages[0], "until") from None


def _parse_count(sent: str) -> int:
    if not (len(sent) <= MAX_DIGITS and sent.isascii() and sent.isdigit()):
        raise Refused(_("That result arrived damaged. Enter it again."))
    return int(sent)


def _parse_token(sent: str) -> str:
    if sent and not (len(sent) <= MAX_TOKEN and sent.isascii() and sent.isalnum()):
        raise Refused(_("That result arrived damaged. Enter it again."))
    return sent
