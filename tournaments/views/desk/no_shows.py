"""Records whether a player who forfeited is withdrawn or stays in. The next-step bar asks this."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from tournaments.formats import Feature
from tournaments.models import Tournament
from tournaments.services.participants import no_shows
from tournaments.services.state.round_plans import Plan
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.desk.next_step_bar import render_bar, stamp
from tournaments.views.desk.players import ROSTER_CHANGED


@desk_view(feature=Feature.SEARCH)
@require_POST
def decide(request: MemberRequest, tournament: Tournament, entry_id: int, number: int) -> HttpResponse:
    entry = get_object_or_404(tournament.entries, pk=entry_id)
    no_shows.decide(entry, number, withdraws=request.POST.get("answer") == Plan.WITHDRAWN, by=request.user)
    return trigger_client_event(
        render_bar(request, tournament, stamp(tournament), is_answering=True), ROSTER_CHANGED
    )
