"""The desk's table of players, edited in place with htmx."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from pairing import Result
from tournaments.formats import Feature, offers
from tournaments.forms.base import posted_number
from tournaments.forms.players import EntryForm, LateEntryForm, NewEntryForm
from tournaments.models import Entry, Tournament
from tournaments.services import history
from tournaments.services.name_search import Search
from tournaments.services.participants import attendance, entries, pairing_numbers, section_rules
from tournaments.services.play import substitutes
from tournaments.services.refusals import Refused
from tournaments.services.state.finished import is_finished
from tournaments.services.state.schedule import rounds_published
from tournaments.services.storage.writer import collect_history_entries
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.desk.change_messages import as_sentences
from tournaments.views.desk.next_step_bar import trigger_refresh
from tournaments.views.desk.page_frame import page
from tournaments.views.desk.substitutes import numbers_context

# An htmx event on which the table reloads, since one change can move every TPN.
ROSTER_CHANGED = "roster-changed"


@desk_view()
def table(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    roster, search = attendance.roster(tournament), Search(request.GET.get("q", ""))
    context: dict[str, Any] = {
        "roster": roster,
        "found": [row for row in roster.rows if search.finds(row.entry)],
    }
    if request.htmx:
        return _render_partial(request, tournament, "roster", is_refetch=True, **context)
    form, admits = _entry_form(tournament)(), entries.admits_entries(tournament)
    if offers(tournament, Feature.SCHEDULE):
        context |= {
            "free_number": substitutes.free_number(tournament),
            "is_finished": is_finished(tournament),
        }
    context |= numbers_context(tournament)
    return page(request, tournament, "players", tab="players", form=form, admits=admits, **context)


@desk_view()
@require_POST
def add(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    form = _entry_form(tournament)(request.POST)
    if form.is_valid():
        missed = form.cleaned_data.get("missed_rounds") or Result.ZERO_BYE
        player = tournament.club.players.filter(pk=posted_number(request.POST, "player")).first()
        try:
            with section_rules.confirming(tournament, request.POST.get("confirmed")):
                added = entries.add(
                    tournament, form.details(), by=request.user, missed_rounds=missed, player=player
                )
        except section_rules.Unconfirmed as warning:
            return _render_partial(request, tournament, "new_entry", form=form, unconfirmed=warning)
        except Refused as refusal:
            form.refuse(refusal)
        else:
            form = type(form)()
            form.fields["name"].widget.attrs["data-focus"] = True
            return trigger_refresh(
                _render_partial(request, tournament, "new_entry", form=form, added=added), ROSTER_CHANGED
            )
    return _render_partial(request, tournament, "new_entry", form=form)


@desk_view()
def row(request: MemberRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    return _row(request, tournament, entry_id, focus=True)


@desk_view()
def edit(request: MemberRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    entry = _entry(tournament, entry_id)
    form = EntryForm(request.POST or None, initial=EntryForm.shown(entry), auto_id=f"entry_{entry_id}_%s")
    form.fields["name"].widget.attrs["data-focus"] = True
    if form.is_valid():
        strength = (entry.rating, entry.title)
        try:
            with form.saving(entry) as changes:
                entries.edit(entry, changes, by=request.user)
        except Refused as refusal:
            form.refuse(refusal)
        else:
            if strength != (entry.rating, entry.title) and pairing_numbers.is_frozen(tournament):
                return trigger_refresh(_row(request, tournament, entry_id, focus=True, keeps_tpn=True))
            return trigger_refresh(_row(request, tournament, entry_id, focus=True), ROSTER_CHANGED)
    return _render_partial(request, tournament, "editor", entry=entry, form=form)


@desk_view(feature=Feature.BYES)
@require_POST
def plan(request: MemberRequest, tournament: Tournament, entry_id: int, number: int) -> HttpResponse:
    """Set what the player does in the coming round: plays, takes a bye of some kind, or is withdrawn."""
    entry = _entry(tournament, entry_id)
    chosen, seen = request.POST.get("plan", ""), request.POST.get("seen")
    try:
        with collect_history_entries(tournament) as done:
            attendance.set_plan(entry, number, chosen, by=request.user, seen=seen)
    except Refused as refusal:
        return trigger_refresh(_row(request, tournament, entry_id, refusal=refusal))
    # The row itself shows the last action. The remark reports earlier ones, such as a discarded draft.
    remark = " ".join(map(as_sentences, done[:-1]))
    return trigger_refresh(_row(request, tournament, entry_id, remark=remark))


@desk_view()
@require_POST
def remove(request: MemberRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    entry = _entry(tournament, entry_id)
    entries.remove(entry, by=request.user)
    return trigger_refresh(_render_partial(request, tournament, "removed", entry=entry), ROSTER_CHANGED)


@desk_view()
@require_POST
def put_back(request: MemberRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    history.put_back(tournament, entry_id, by=request.user)
    return trigger_refresh(HttpResponse(), ROSTER_CHANGED)


def _entry_form(tournament: Tournament) -> type[NewEntryForm]:
    return LateEntryForm if rounds_published(tournament) else NewEntryForm


def _entry(tournament: Tournament, entry_id: int) -> Entry:
    return get_object_or_404(tournament.entries, pk=entry_id)


def _row(request: MemberRequest, tournament: Tournament, entry_id: int, **context: Any) -> HttpResponse:
    roster = attendance.roster(tournament)
    found = next((row for row in roster.rows if row.entry.pk == entry_id), None)
    if found is None:
        raise Http404
    return _render_partial(request, tournament, "row", roster=roster, row=found, **context)


def _render_partial(
    request: MemberRequest, tournament: Tournament, name: str, **context: Any
) -> HttpResponse:
    return render(
        request,
        f"desk/players.html#{name}",
        {"tournament": tournament, **numbers_context(tournament), **context},
    )
