"""The organiser's check of the TPNs and the initial colour, before round 1."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from tournaments.formats import Feature
from tournaments.models import Tournament
from tournaments.services.participants import start_list
from tournaments.services.participants.attendance import roster
from tournaments.services.state import display_names
from tournaments.services.state.round_plans import Plan
from tournaments.services.state.schedule import rounds_published
from tournaments.services.state.snapshots import snapshot
from tournaments.services.tournament import settings
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.desk.page_frame import page


@desk_view(feature=Feature.SEARCH)
def check(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    if rounds_published(tournament):
        return redirect("desk", tournament.slug)
    if request.method == "POST":
        start_list.confirm(tournament, by=request.user, seen=request.POST.get("seen", ""))
        return redirect("desk_start_list", tournament.slug)
    return page(
        request,
        tournament,
        "start_list",
        tab="players",
        seen=start_list.digest(tournament),  # read before the list, so that no change is missed
        entries=display_names.mark_all(tournament.entries.all()),
        left_out=[row.entry.name for row in roster(tournament).rows if row.plan is Plan.NOT_CHECKED_IN],
        group_a=[player for player in snapshot(tournament).event.players if player.virtual_points],
        is_confirmed=start_list.is_confirmed(tournament),
    )


@desk_view(feature=Feature.SEARCH)
@require_POST
def set_colour(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    colour = request.POST.get("colour", "")
    if colour == "lot":
        settings.draw_initial_colour(tournament, by=request.user)
    else:
        settings.update(tournament, {"initial_colour": colour}, by=request.user)
    return redirect("desk_start_list", tournament.slug)
