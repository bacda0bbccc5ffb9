"""The players who sit at one table throughout."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.forms.base import posted_number
from tournaments.forms.fixed_tables import TableForm
from tournaments.models import Tournament
from tournaments.services.participants import fixed_tables
from tournaments.services.play import table_moves
from tournaments.services.refusals import Refused
from tournaments.services.sections import held_with
from tournaments.services.state import display_names
from tournaments.services.state.table_ranges import Hall
from tournaments.services.state.table_warnings import fixed_elsewhere
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.desk.change_messages import say_what_changed
from tournaments.views.desk.page_frame import page


@desk_view()
def fix(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    form = TableForm(request.POST or None, tournament=tournament)
    if form.is_valid():
        entry = form.cleaned_data["entry"]
        try:
            with say_what_changed(request, tournament):
                table_moves.fix(entry, form.cleaned_data["table"], by=request.user)
            if seat := table_moves.seat_elsewhere(entry):
                message = _(
                    "%(name)s stays on board %(board)d in round %(round)d. "
                    "Assign the table again to move that game too."
                )
                about = {"name": entry.name, "board": seat.board, "round": seat.round_number}
                messages.warning(request, message % about)
            return redirect("desk_fixed_tables", tournament.slug)
        except Refused as refusal:
            form.refuse(refusal)
    fixed = tournament.entries.exclude(fixed_table=None).order_by("fixed_table")
    seated = display_names.mark(fixed, display_names.marks_in(tournament))
    notes = list(fixed_elsewhere(Hall(held_with(tournament)), tournament)) if tournament.congress_id else []
    return page(
        request,
        tournament,
        "fixed_tables",
        tab="players",
        part="tables",
        form=form,
        seated=seated,
        notes=notes,
    )


@desk_view()
@require_POST
def free(request: MemberRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(tournament.entries, pk=entry_id)
    try:
        with say_what_changed(request, tournament):
            fixed_tables.free(entry, seen=posted_number(request.POST, "seen"), by=request.user)
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("desk_fixed_tables", tournament.slug)
