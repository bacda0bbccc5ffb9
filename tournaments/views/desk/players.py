"""The table of players, changed in place."""

from typing import Any

from django.forms.models import model_to_dict
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from tournaments.forms.players import EntryForm, NewEntryForm
from tournaments.models import Entry, Tournament
from tournaments.models.details import DETAILS
from tournaments.services import attendance, entries
from tournaments.services.attendance import Plan
from tournaments.services.refusals import Refused
from tournaments.views.desk.steps import changed, page
from tournaments.views.lookup import MemberRequest, desk_view

# One change can move every TPN, so the table listens for this and fetches itself again.
RENUMBERED = "roster-changed"


@desk_view()
def table(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    roster = attendance.roster(tournament)
    if request.htmx:
        return _part(request, tournament, "roster", roster=roster)
    return page(request, tournament, "players", tab="players", roster=roster, form=NewEntryForm())


@desk_view()
@require_POST
def add(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    form = NewEntryForm(request.POST)
    if form.is_valid():
        try:
            added = entries.add(tournament, form.cleaned_data, by=request.user)
        except Refused as refusal:
            form.refuse(refusal)
        else:
            form = NewEntryForm()
            form.fields["name"].widget.attrs["data-focus"] = True
            return changed(_part(request, tournament, "new_entry", form=form, added=added), RENUMBERED)
    return _part(request, tournament, "new_entry", form=form)


@desk_view()
def row(request: MemberRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    return _row(request, tournament, entry_id, focus=True)


@desk_view()
def edit(request: MemberRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    entry = _entry(tournament, entry_id)
    form = EntryForm(request.POST or None, initial=model_to_dict(entry), auto_id=f"entry_{entry_id}_%s")
    form.fields["name"].widget.attrs["data-focus"] = True
    if form.is_valid():
        changes = {name: value for name, value in form.cleaned_data.items() if name in request.POST}
        try:
            entries.edit(entry, changes, by=request.user)
            return changed(_row(request, tournament, entry_id, focus=True), RENUMBERED)
        except Refused as refusal:
            form.refuse(refusal)
    return _part(request, tournament, "editor", entry=entry, form=form)


@desk_view()
@require_POST
def plan(request: MemberRequest, tournament: Tournament, entry_id: int, number: int) -> HttpResponse:
    """What the player does in the coming round: plays, takes a bye of some kind, or is withdrawn."""
    entry, chosen = _entry(tournament, entry_id), request.POST.get("plan", "")
    try:
        if chosen == Plan.WITHDRAWN:
            attendance.withdraw(entry, by=request.user)
        elif chosen == Plan.PLAYS:
            attendance.cancel_bye(entry, number, by=request.user)
            attendance.reinstate(entry, by=request.user)
        else:
            kind = attendance.bookable(chosen)
            attendance.reinstate(entry, by=request.user)
            attendance.book_bye(entry, number, kind, by=request.user)
    except Refused as refusal:
        return changed(_row(request, tournament, entry_id, refusal=refusal))
    return changed(_row(request, tournament, entry_id))


@desk_view()
@require_POST
def remove(request: MemberRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    entry = _entry(tournament, entry_id)
    details = {name: getattr(entry, name) or "" for name in DETAILS}
    entries.remove(entry, by=request.user)
    return changed(_part(request, tournament, "removed", details=details), RENUMBERED)


@desk_view()
@require_POST
def put_back(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    entries.add(tournament, {name: request.POST.get(name, "") for name in DETAILS}, by=request.user)
    return changed(HttpResponse(), RENUMBERED)


def _entry(tournament: Tournament, entry_id: int) -> Entry:
    return get_object_or_404(tournament.entries, pk=entry_id)


def _row(request: MemberRequest, tournament: Tournament, entry_id: int, **context: Any) -> HttpResponse:
    roster = attendance.roster(tournament)
    found = next((row for row in roster.rows if row.entry.pk == entry_id), None)
    if found is None:
        raise Http404
    return _part(request, tournament, "row", roster=roster, row=found, **context)


def _part(request: MemberRequest, tournament: Tournament, name: str, **context: Any) -> HttpResponse:
    return render(request, f"desk/players.html#{name}", {"tournament": tournament, **context})
