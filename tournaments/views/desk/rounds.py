"""A round at the desk: its draft, its results and the archive."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.models import Role, Round, Tournament
from tournaments.services import boards, outcomes, results, rounds
from tournaments.services.next_step import is_outdated
from tournaments.services.outcomes import Outcome
from tournaments.services.refusals import Refused
from tournaments.services.schedule import rounds_of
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
def archive(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    closed = [round for round in rounds_of(tournament) if round.is_closed]
    return page(request, tournament, "archive", tab="archive", closed=closed)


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


@desk_view()
@require_POST
def publish(request: MemberRequest, tournament: Tournament, number: int) -> HttpResponse:
    rounds.publish(_round(tournament, number), by=request.user)
    return redirect("desk_round", tournament.slug, number)


@desk_view()
@require_POST
def discard(request: MemberRequest, tournament: Tournament, number: int) -> HttpResponse:
    rounds.discard(_round(tournament, number), by=request.user)
    messages.success(request, _("The draft of round %(round)d is discarded.") % {"round": number})
    return redirect("desk", tournament.slug)


@desk_view()
def finish_early(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    if request.method != "POST":
        return page(request, tournament, "finish", tab="settings", published=len(rounds_of(tournament)))
    rounds.finish_early(tournament, by=request.user)
    return redirect("desk", tournament.slug)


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


def _round(tournament: Tournament, number: int) -> Round:
    """Another desk, or a double click, may have discarded it since this page was sent."""
    round = tournament.rounds.defer(*Round.BULKY).filter(number=number).first()
    if round is None:
        raise Refused(_("Round %(round)d is not paired.") % {"round": number})
    return round
