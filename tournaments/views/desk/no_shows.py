"""The answer to the next step's question about a player who forfeited."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from tournaments.models import Tournament
from tournaments.services.field import attendance, no_shows
from tournaments.services.state.plans import Plan
from tournaments.views.desk.players import RENUMBERED
from tournaments.views.desk.steps import banner_context
from tournaments.views.lookup import MemberRequest, desk_view


@desk_view()
@require_POST
def decide(request: MemberRequest, tournament: Tournament, entry_id: int, number: int) -> HttpResponse:
    entry = get_object_or_404(tournament.entries, pk=entry_id)
    if request.POST.get("answer") == Plan.WITHDRAWN:
        attendance.set_plan(entry, number + 1, Plan.WITHDRAWN, by=request.user)
    else:
        no_shows.keep(entry, number, by=request.user)
    context = banner_context(tournament, request.GET.get("here", "")) | {
        "is_arbiter": True,
        "is_answering": True,
    }
    return trigger_client_event(render(request, "desk/next_step.html", context), RENUMBERED)
