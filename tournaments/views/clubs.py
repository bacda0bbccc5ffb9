"""An organiser's clubs, and starting a tournament in one."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments import sample
from tournaments.forms.account import ClubForm
from tournaments.forms.settings import NewTournamentForm
from tournaments.models import Club, Role, Tournament
from tournaments.services import access, clubs, deletion, settings
from tournaments.services.refusals import Refused
from tournaments.views.listing import with_progress
from tournaments.views.lookup import MemberRequest, club_for


@login_required
def my_clubs(request: MemberRequest) -> HttpResponse:
    form = ClubForm(request.POST or None)
    if form.is_valid():
        try:
            clubs.create(form.cleaned_data["name"], owner=request.user)
            return redirect("my_clubs")
        except Refused as refusal:
            form.refuse(refusal)
    own = list(access.clubs_of(request.user))
    by_club: dict[Club, list[Tournament]] = {club: [] for club in own}
    for tournament in with_progress(access.tournaments_of(request.user)):
        by_club.setdefault(tournament.club, []).append(tournament)
    with_deleted = [
        club
        for club in own
        if deletion.deleted_of(club).exists() and access.club_role(request.user, club) is Role.OWNER
    ]
    context = {"by_club": by_club.items(), "own": own, "with_deleted": with_deleted, "form": form}
    return render(request, "account/my_clubs.html", context)


@login_required
def new_tournament(request: MemberRequest, slug: str) -> HttpResponse:
    club = club_for(request.user, slug)
    form = NewTournamentForm(request.POST or None, initial={"planned_rounds": Tournament().planned_rounds})
    form.fields["name"].widget.attrs["autofocus"] = not form.is_bound
    if form.is_valid():
        try:
            return redirect("desk", settings.create(club, form.cleaned_data, by=request.user).slug)
        except Refused as refusal:
            form.refuse(refusal)
    return render(request, "account/new_tournament.html", {"club": club, "form": form})


@login_required
@require_POST
def new_sample(request: MemberRequest, slug: str) -> HttpResponse:
    tournament = sample.create(club_for(request.user, slug), by=request.user)
    messages.info(
        request, _("The players are invented. Try anything, and delete it under Settings afterwards.")
    )
    return redirect("desk", tournament.slug)
