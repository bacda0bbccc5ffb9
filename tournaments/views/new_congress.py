"""Starting a congress in a club: from one form, or as a copy of an earlier one."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from tournaments.forms.congress import NewCongressForm, refuse_rows, section_rows
from tournaments.models import Club, Congress, Tournament, User
from tournaments.models.congress import MAX_SECTIONS
from tournaments.services.congress import copying, gathering, making
from tournaments.services.people import clubs
from tournaments.services.refusals import Refused, RowsRefused
from tournaments.services.sections import congresses_of, sections_of
from tournaments.views.access_checks import MemberRequest, club_for


@login_required
def new_congress(request: MemberRequest, slug: str) -> HttpResponse:
    club = club_for(request.user, slug)
    if like := request.GET.get("like"):
        return _copy(request, club, get_object_or_404(congresses_of(club), slug=like))
    adding = "add_row" in request.POST
    form = NewCongressForm(None if adding else request.POST or None, initial=request.POST.dict())
    rows = section_rows(request.POST, adding=adding)
    if not form.is_bound:
        first = rows[-1].fields["section_name"] if adding else form.fields["name"]
        first.widget.attrs["autofocus"] = True
    filled = [row for row in rows if not row.is_blank()] or rows[:1]
    if all([form.is_valid(), *(row.is_valid() for row in filled)]):
        shared = dict(form.cleaned_data)
        try:
            with transaction.atomic():  # so that a refused form does not count
                _count(request.user, len(filled))
                sections = [row.cleaned_data for row in filled]
                congress = making.create(club, shared.pop("name"), sections, shared, by=request.user)
            return redirect("congress_desk", congress.slug)
        except RowsRefused as refusal:
            form.refuse(refusal)
            refuse_rows(filled, refusal.rows)
        except Refused as refusal:
            form.refuse(refusal)
    context = {
        "club": club,
        "form": form,
        "rows": rows,
        "max_sections": MAX_SECTIONS,
        "congresses": congresses_of(club),
        "may_gather": gathering.candidates(club).exists(),
    }
    return render(request, "account/new_congress.html", context)


def _copy(request: MemberRequest, club: Club, earlier: Congress) -> HttpResponse:
    sections = sections_of(earlier)
    initial = {"name": copying.next_name(earlier, sections[0]), "place": sections[0].place}
    form = NewCongressForm(request.POST or None, initial=initial)
    if form.is_valid():
        shared = dict(form.cleaned_data)
        try:
            with transaction.atomic():
                _count(request.user, len(sections))
                congress = copying.create(earlier, shared.pop("name"), shared, by=request.user)
        except Refused as refusal:
            form.refuse(refusal)
        else:
            messages.success(request, _("The congress is copied. Check its settings and its invitation."))
            if sections[0].registration != Tournament.RegistrationMode.OFF:
                messages.warning(
                    request, _("Registration is open, with no deadline. Check its dates and its note.")
                )
            return redirect("congress_settings", congress.slug)
    context = {"club": club, "form": form, "earlier": earlier, "sections": sections}
    return render(request, "account/copy_congress.html", context)


def _count(user: User, sections: int) -> None:
    for _section in range(sections):
        clubs.count_new_tournament(user)
