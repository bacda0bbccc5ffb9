"""The Sections tab: adding, editing, ordering and taking out sections."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.formats import format_of
from tournaments.forms.congress import EditSectionForm, NewSectionForm
from tournaments.models import Congress, Tournament
from tournaments.services.congress import arranging, making
from tournaments.services.people import clubs
from tournaments.services.refusals import Refused
from tournaments.services.state import eligibility
from tournaments.views.access_checks import MemberRequest, congress_desk_view
from tournaments.views.congress_desk.page_frame import page
from tournaments.views.tournament_lists import with_progress


@congress_desk_view()
def show(request: MemberRequest, congress: Congress, sections: list[Tournament]) -> HttpResponse:
    form = NewSectionForm(request.POST or None)
    if form.is_valid():
        try:
            with transaction.atomic():  # so that a refused form does not count
                clubs.count_new_tournament(request.user)
                section = making.add_section(congress, form.cleaned_data, by=request.user)
        except Refused as refusal:
            form.refuse(refusal)
        else:
            messages.success(request, _("The section “%(name)s” is added.") % {"name": section.section_name})
            return redirect("congress_sections", congress.slug)
    counted = with_progress(Tournament.objects.filter(congress=congress))
    players = dict(counted.values_list("pk", "players"))  # type: ignore[misc]
    rows = [
        {
            "section": section,
            "format": format_of(section).description(section),
            "limits": eligibility.in_words(section, section),
            "players": players.get(section.pk, 0),
            "above": above,
            "below": below,
        }
        for above, section, below in zip([None, *sections], sections, [*sections[1:], None], strict=False)
    ]
    return page(request, congress, sections, "sections", tab="sections", rows=rows, form=form)


@congress_desk_view()
@require_POST
def swap(request: MemberRequest, congress: Congress, _sections: list[Tournament]) -> HttpResponse:
    upper, _space, lower = request.POST.get("swap", "").partition(" ")
    try:
        arranging.swap(congress, upper, lower, by=request.user)
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("congress_sections", congress.slug)


@congress_desk_view()
def edit(request: MemberRequest, congress: Congress, sections: list[Tournament], key: str) -> HttpResponse:
    section = _section(sections, key)
    form = EditSectionForm(request.POST or None, initial=EditSectionForm.shown(section))
    if form.is_valid():
        try:
            with form.saving(section) as changes:
                arranging.edit_section(congress, section, changes, by=request.user)
        except Refused as refusal:
            form.refuse(refusal)
            section.refresh_from_db()
        else:
            messages.success(request, _("The section “%(name)s” is saved.") % {"name": section.section_name})
            return redirect("congress_sections", congress.slug)
    return page(request, congress, sections, "edit_section", tab="sections", section=section, form=form)


@congress_desk_view()
def take_out(
    request: MemberRequest, congress: Congress, sections: list[Tournament], key: str
) -> HttpResponse:
    section = _section(sections, key)
    if request.method != "POST":
        return page(request, congress, sections, "take_out", tab="sections", section=section)
    arranging.take_out(congress, section, by=request.user)
    messages.success(request, _("%(name)s is now a tournament of its own.") % {"name": section.name})
    return redirect("congress_sections", congress.slug) if sections[1:] else redirect("desk", section.slug)


def _section(sections: list[Tournament], slug: str) -> Tournament:
    for section in sections:
        if section.slug == slug:
            return section
    raise Http404
