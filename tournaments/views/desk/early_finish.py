"""Ending a tournament early, and resuming it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.formats import Feature
from tournaments.forms.base import posted_number
from tournaments.models import Tournament
from tournaments.services.play import early_finish
from tournaments.services.state import boards
from tournaments.services.state.schedule import rounds_published
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.desk.page_frame import page


@desk_view(feature=Feature.EARLY_FINISH)
def finish_early(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    if request.method != "POST":
        published, postponed = rounds_published(tournament), boards.postponed(tournament)
        return page(request, tournament, "finish", tab="settings", published=published, postponed=postponed)
    early_finish.finish_early(tournament, by=request.user, seen=posted_number(request.POST, "seen"))
    return redirect("desk", tournament.slug)


@desk_view(feature=Feature.EARLY_FINISH)
@require_POST
def resume(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    early_finish.resume(tournament, by=request.user)
    messages.success(
        request, _("The tournament goes on to round %(round)d.") % {"round": tournament.planned_rounds}
    )
    return redirect("desk", tournament.slug)
