"""The page on which the sections' ranges of tables are typed."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tournaments.forms.table_ranges import TableRangesForm
from tournaments.models import Congress, Tournament
from tournaments.services.congress import tables
from tournaments.services.refusals import Refused
from tournaments.services.state.table_ranges import Hall, in_figures
from tournaments.services.state.table_warnings import fixed_elsewhere, warnings_for
from tournaments.views.access_checks import MemberRequest, congress_desk_view
from tournaments.views.congress_desk.page_frame import page


@congress_desk_view()
def edit(request: MemberRequest, congress: Congress, sections: list[Tournament]) -> HttpResponse:
    hall, by_size = Hall(sections), "by_size" in request.POST
    form = TableRangesForm(request.POST if request.method == "POST" else None, hall)
    if form.is_valid() or by_size:
        try:
            typed = {} if by_size else form.ranges()
            tables.set_ranges(congress, typed, by=request.user, seen=request.POST.get("seen", ""))
            messages.success(request, _("The tables are saved. Each section’s history can undo its change."))
            return redirect("congress_tables", congress.slug)
        except Refused as refusal:
            form.refuse(refusal)
    rows = [
        {
            "section": section,
            "players": hall.players[section.pk],
            "games": hall.games_of(section),
            "range": in_figures(hall.settled.get(section.pk, ())),
            "ends": [form[f"first_{section.pk}"], form[f"last_{section.pk}"]],
            "warnings": list(warnings_for(hall, section)),
            "notes": list(fixed_elsewhere(hall, section)),
        }
        for section in sections
    ]
    seen = tables.digest(sections)
    return page(request, congress, sections, "tables", tab="tables", form=form, rows=rows, seen=seen)
