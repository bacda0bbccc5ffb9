"""A round's page at the desk, where its results go in."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from tournaments.models import Role, Tournament
from tournaments.services import boards, outcomes, results
from tournaments.services.next_step import is_outdated
from tournaments.services.outcomes import Outcome
from tournaments.services.refusals import Refused
from tournaments.views.desk.reasons import sections_of, why_not_form
from tournaments.views.desk.steps import changed, page
from tournaments.views.lookup import MemberRequest, desk_view

# Each result with the keys that enter it, named as in KeyboardEvent.key. The numeric keypad is enough.
KEYS = (
    (outcomes.WHITE_WINS, "1"),
    (outcomes.DRAW, "5 = ½"),
    (outcomes.BLACK_WINS, "0"),
    (outcomes.WHITE_BY_FORFEIT, "+"),
    (outcomes.BLACK_BY_FORFEIT, "-"),
    (outcomes.DOUBLE_FORFEIT, "x *"),
    (outcomes.PLAYING, "delete backspace"),
)


@desk_view(Role.RESULTS)
def show(request: MemberRequest, tournament: Tournament, number: int) -> HttpResponse:
    round = get_object_or_404(tournament.rounds.defer("log", "engine_input"), number=number)
    if round.is_draft and request.role < Role.ARBITER:
        raise Http404
    if request.htmx:
        return render(request, "parts/round_state.html", {"round": round})
    return page(
        request,
        tournament,
        "round",
        tab="archive" if tournament.rounds.filter(number__gt=number).exists() else "round",
        round=round,
        sheet=boards.sheet(round),
        is_outdated=is_outdated(round),
        keys=None if round.is_draft else KEYS,
        unusual=outcomes.UNUSUAL,
        sections=sections_of(round.log) if round.is_draft else [],
        form=why_not_form(round) if round.engine_entries else None,
    )


@desk_view(Role.RESULTS)
@require_POST
def record_result(request: MemberRequest, tournament: Tournament, board_id: int) -> HttpResponse:
    outcome, shown = (Outcome.parse(request.POST.get(name, "")) for name in ("result", "shown"))
    problem = None
    try:
        board = results.record(tournament, board_id, outcome, replacing=shown, by=request.user)
    except Refused as refusal:
        if not request.htmx:
            raise
        board, problem = boards.board(tournament, board_id), refusal
    if not request.htmx:
        return redirect("desk_round", tournament.slug, board.round_number)
    context = {"board": board, "keys": KEYS, "unusual": outcomes.UNUSUAL, "refusal": problem}
    return changed(render(request, "parts/outcomes.html", context))
