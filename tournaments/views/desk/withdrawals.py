"""Withdrawing a player from a schedule, or bringing one back, after a page that says what follows."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from tournaments.formats import Feature
from tournaments.models import Tournament
from tournaments.services.participants import attendance, withdrawal_effects
from tournaments.services.play import substitutes
from tournaments.services.refusals import Refused
from tournaments.services.state import display_names
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.desk.change_messages import say_what_changed
from tournaments.views.desk.page_frame import page

_SERVICES = {"withdraw": attendance.withdraw, "return": attendance.reinstate}


@desk_view(feature=Feature.SCHEDULE)
def confirm(request: MemberRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(tournament.entries, pk=entry_id)
    if service := _SERVICES.get(request.POST.get("do", "")):
        try:
            with say_what_changed(request, tournament):
                service(entry, by=request.user, seen=request.POST.get("seen", ""))
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect(request.path)
        return redirect("desk_players", tournament.slug)
    display_names.mark([entry], display_names.marks_in(tournament))
    return page(
        request,
        tournament,
        "withdrawal",
        tab="players",
        entry=entry,
        effect=withdrawal_effects.of(entry),
        is_replaceable=substitutes.has_numbers(tournament) and entry in substitutes.replaceable(tournament),
    )
