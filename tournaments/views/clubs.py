"""An organiser's clubs, a club's own pages, and starting a tournament in one."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournaments import sample_tournament
from tournaments.forms.account import ClubForm
from tournaments.forms.settings import NewTournamentForm
from tournaments.models import Application, Club, Role, Tournament, User
from tournaments.services import alphabet, outbox
from tournaments.services.people import access, applications, clubs
from tournaments.services.refusals import Refused
from tournaments.services.tournament import copying, deletion, menu_labels, settings
from tournaments.views.access_checks import MemberRequest, club_for
from tournaments.views.tournament_lists import first_by_stage, list_context

CLUBS_PER_PAGE, TOURNAMENTS_PER_CLUB = 8, 6


@login_required
def my_clubs(request: MemberRequest) -> HttpResponse:
    if "withdraw" in request.POST:
        applications.withdraw(request.user)
        return redirect("my_clubs")
    form = ClubForm(request.POST or None)
    if form.is_valid():
        try:
            club = applications.start_club(request.user, form.cleaned_data["name"])
            return redirect("club_tournaments", club.slug) if club else redirect("my_clubs")
        except Refused as refusal:
            form.refuse(refusal)
    theirs = alphabet.SortedRows(access.clubs_with(request.user), "name")
    page = Paginator(theirs, CLUBS_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "club_summaries": [_club_summary(request.user, club) for club in page],
        "form": form,
        "terms": applications.terms_for(request.user),
        "application": Application.objects.filter(user=request.user).first(),
        "sends_mail": outbox.is_on(),
    }
    return render(request, "account/my_clubs.html", context)


@login_required
@require_safe
def club_tournaments(request: MemberRequest, slug: str) -> HttpResponse:
    club = club_for(request.user, slug)
    context = {"club": club, "tab": "tournaments", "has_deleted": _may_recover(request.user, club)}
    found = list_context(request, Tournament.objects.filter(club=club).select_related("club"))
    return render(request, "account/tournaments.html", context | found)


@login_required
def club_settings(request: MemberRequest, slug: str) -> HttpResponse:
    club = club_for(request.user, slug)
    is_owner = access.club_role(request.user, club) is Role.OWNER
    if request.method == "POST" and not is_owner:
        raise PermissionDenied
    form = ClubForm(request.POST or None, initial=ClubForm.shown(club))
    if form.is_valid():
        try:
            with form.saving(club) as changes:
                if changes:
                    clubs.rename(club, **changes)
        except Refused as refusal:
            form.refuse(refusal)
        else:
            messages.success(request, _("The club’s name is saved."))
            return redirect("club_settings", slug)
    context = {"club": club, "tab": "settings", "form": form, "is_owner": is_owner}
    return render(request, "account/club_settings.html", context)


@login_required
def new_tournament(request: MemberRequest, slug: str) -> HttpResponse:
    club, like = club_for(request.user, slug), request.GET.get("like")
    earlier = get_object_or_404(club.tournaments, slug=like) if like else None
    name = copying.next_name(earlier) if earlier else ""
    form = NewTournamentForm(request.POST or None, earlier or Tournament(), name)
    form.fields["name"].widget.attrs["autofocus"] = not form.is_bound
    if form.is_valid():
        try:
            clubs.count_new_tournament(request.user)
            if earlier is None:
                return redirect("desk", settings.create(club, form.cleaned_data, by=request.user).slug)
            return _redirect_after_copy(request, copying.create(earlier, form.cleaned_data, by=request.user))
        except Refused as refusal:
            form.refuse(refusal)
    others = menu_labels.with_labels(club.tournaments.filter(is_sample=False), "YEAR_MONTH_FORMAT")
    context = {"club": club, "form": form, "earlier": earlier, "others": others}
    return render(request, "account/new_tournament.html", context)


@login_required
@require_POST
def new_sample(request: MemberRequest, slug: str) -> HttpResponse:
    club = club_for(request.user, slug)
    try:
        clubs.count_new_tournament(request.user)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("club_tournaments", slug)
    tournament = sample_tournament.create(club, by=request.user)
    messages.info(
        request, _("The players are invented. Try anything, and delete it under Settings afterwards.")
    )
    return redirect("desk", tournament.slug)


def _club_summary(user: User, club: Club) -> dict[str, object]:
    """One club's part of the "My clubs" page. A helper gets all their tournaments, since they have no club page."""
    role, theirs = access.club_role(user, club), access.tournaments_of(user).filter(club=club)
    return {
        "club": club,
        "role": role,
        "tournaments": first_by_stage(theirs, TOURNAMENTS_PER_CLUB if role else None),
        "count": theirs.aggregate(
            cards=Count("pk", filter=Q(congress=None)) + Count("congress", distinct=True)
        )["cards"],
        "has_deleted": _may_recover(user, club),
    }


def _may_recover(user: User, club: Club) -> bool:
    return deletion.deleted_of(club).exists() and access.club_role(user, club) is Role.OWNER


def _redirect_after_copy(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    messages.success(request, _("The settings are copied. Add this tournament’s dates below."))
    if tournament.registration != Tournament.RegistrationMode.OFF:
        message = _("Registration is open, with no deadline. Check its dates and its note under Players.")
        messages.warning(request, message)
    return redirect("desk_settings", tournament.slug)
