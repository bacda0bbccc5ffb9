"""Correcting a result or the colours: the arbiter enters it, sees what will change, and confirms."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.forms.corrections import CorrectionForm
from tournaments.messages import in_words
from tournaments.models import Tournament
from tournaments.services.play import corrections
from tournaments.services.refusals import Refused
from tournaments.services.state import boards, display_names
from tournaments.services.state.schedule import rounds_of
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.desk.page_frame import page


@desk_view()
def correct(request: MemberRequest, tournament: Tournament, board_id: int) -> HttpResponse:
    board = boards.board(tournament, board_id)
    display_names.mark([board.white, board.black], display_names.marks_in(tournament))
    back = f"{reverse('desk_round', args=[tournament.slug, board.round_number])}#board-{board.number}"
    form, correction = CorrectionForm(request.POST or request.GET or None, board), None
    if form.is_valid():
        outcome, swap, reason = (form.cleaned_data[name] for name in ("result", "swap", "reason"))
        try:
            correction = corrections.preview(tournament, board_id, outcome, swap=swap)
            if request.method == "POST":
                seen = request.POST.get("seen", "")
                corrections.apply(
                    tournament, board_id, outcome, swap=swap, seen=seen, by=request.user, reason=reason
                )
                done = _("Board %(board)d is corrected: %(game)s.")
                if correction.reach is corrections.Reach.RATING:
                    done = _("Board %(board)d is corrected, for rating only: %(game)s.")
                messages.success(request, done % {"board": board.number, "game": in_words(correction.after)})
                return redirect("desk_round", tournament.slug, board.round_number)
        except Refused as refusal:
            form.refuse(refusal)
    return page(
        request,
        tournament,
        "correction",
        board=board,
        back=back,
        form=form,
        deadline=corrections.reach_of(tournament, board.settled_in, rounds_of(tournament))[1],
        correction=correction,
        moves=corrections.moves(tournament, correction) if correction else [],
    )
