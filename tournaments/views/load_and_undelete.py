"""Loading a tournament or a congress from a save, and bringing back a deleted one."""

from typing import IO

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from tournaments.forms.saves import SaveForm
from tournaments.models import Club, Role, Tournament
from tournaments.services import saves
from tournaments.services.people import clubs
from tournaments.services.refusals import Refused
from tournaments.services.saves import congress_saves
from tournaments.services.tournament import deletion
from tournaments.views.access_checks import MemberRequest, club_for
from tournaments.views.cpu_throttle import cpu_throttled
from tournaments.views.request_limits import upload_limit


@upload_limit(saves.FORMAT.max_bytes)
@login_required
@cpu_throttled
def load(request: MemberRequest, slug: str) -> HttpResponse:
    club, form = club_for(request.user, slug), SaveForm(request)
    if form.is_valid():
        try:
            clubs.count_new_tournament(request.user)
            return _load(request, club, form.cleaned_data["file"].file)
        except Refused as refusal:
            form.refuse(refusal)
    return render(request, "account/load_save.html", {"club": club, "form": form})


@login_required
def deleted_tournaments(request: MemberRequest, slug: str) -> HttpResponse:
    club = club_for(request.user, slug, need=Role.OWNER)
    tournaments = deletion.deleted_of(club).select_related("congress")
    if request.method != "POST":
        together: dict[object, list[Tournament]] = {}
        for each in tournaments.order_by("-deleted_at", "section_position"):
            together.setdefault((each.congress_id, each.deleted_at) if each.congress else each, []).append(
                each
            )
        deleted = [(_name(group), group) for group in together.values()]
        context = {"club": club, "deleted": deleted, "days": deletion.KEPT_FOR.days}
        return render(request, "account/deleted_tournaments.html", context)
    tournament = get_object_or_404(tournaments, slug=request.POST.get("erase", request.POST.get("recover")))
    group = deletion.deleted_together(tournament) or [tournament]
    about = {"name": _name(group)}
    if "erase" in request.POST:
        for each in group:
            deletion.erase(each)
        messages.success(request, _("%(name)s is erased.") % about)
        return redirect("deleted_tournaments", club.slug)
    try:
        deletion.recover_together(tournament, by=request.user)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("deleted_tournaments", club.slug)
    if tournament.congress:
        messages.success(request, _("%(name)s is back. All sections have the same shared settings.") % about)
        return redirect("congress_desk", tournament.congress.slug)
    messages.success(request, _("%(name)s is back, as it was.") % about)
    return redirect("desk", tournament.slug)


def _load(request: MemberRequest, club: Club, file: IO[bytes]) -> HttpResponse:
    if congress_saves.is_one(file):
        congress = congress_saves.load(club, file, by=request.user)
        messages.success(request, _("%(name)s is loaded, as a new congress.") % {"name": congress.name})
        return redirect("congress_desk", congress.slug)
    tournament = saves.load(club, file, by=request.user)
    messages.success(request, _("%(name)s is loaded, as a new tournament.") % {"name": tournament.name})
    return redirect("desk", tournament.slug)


def _name(deleted_together: list[Tournament]) -> str:
    first, *more = deleted_together
    return first.congress.name if first.congress and more else first.name
