"""The check-in list: type a few letters of a name, and press Enter."""

from collections.abc import Iterable
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from tournaments.forms.base import posted_number
from tournaments.models import Entry, Tournament
from tournaments.services import alphabet
from tournaments.services.name_search import Search
from tournaments.services.participants import attendance, check_in
from tournaments.services.refusals import Refused
from tournaments.services.registration import terms
from tournaments.services.state.round_plans import has_left
from tournaments.services.state.schedule import rounds_published
from tournaments.services.tournament import settings
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.desk.change_messages import say_what_changed
from tournaments.views.desk.next_step_bar import trigger_refresh
from tournaments.views.desk.page_frame import page


@desk_view()
def desk(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        return _check_in_by_name(request, tournament)
    typed = request.GET.get("q", "")
    if request.htmx:
        if request.GET.get("seen") == str(tournament.revision):
            return HttpResponse(status=204)
        return _render_list(request, tournament, typed)
    return page(
        request, tournament, "check_in", tab="players", part="check_in", **_list_context(tournament, typed)
    )


@desk_view()
@require_POST
def mark(request: MemberRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(tournament.entries, pk=entry_id)
    check_in.mark(entry, by=request.user, present=bool(request.POST.get("present")))
    return trigger_refresh(_render_list(request, tournament, request.POST.get("q", ""), marked=entry))


@desk_view()
@require_POST
def change_all(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    """Turn the check-in requirement on or off, or mark or clear every player."""
    chosen = request.POST.get("do")
    try:
        with say_what_changed(request, tournament):
            if chosen in ("require", "waive"):
                settings.update(tournament, {"check_in_required": chosen == "require"}, by=request.user)
            elif chosen in ("mark", "clear"):
                seen = posted_ids(request, f"seen-{chosen}")
                check_in.mark_everyone(tournament, by=request.user, present=chosen == "mark", seen=seen)
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("desk_check_in", tournament.slug)


def posted_ids(request: MemberRequest, name: str) -> set[int] | None:
    if name not in request.POST:
        return None
    return {posted_number({name: word}, name) for word in request.POST.get(name, "").split()}


def _check_in_by_name(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    typed = request.POST.get("q", "")
    entry = only_match(tournament.entries.all(), Search(typed))
    if entry is None:
        return _render_list(request, tournament, typed, is_unclear=bool(typed.strip()))
    check_in.mark(entry, by=request.user)
    return trigger_refresh(_render_list(request, tournament, "", marked=entry), "checked-in")


def only_match(entries: Iterable[Entry], search: Search) -> Entry | None:
    found = list(filter(search.finds, entries)) if search else []
    if len(found) > 1:
        found = list(filter(search.is_whole_name_of, found))
    return found[0] if len(found) == 1 else None


def _list_context(tournament: Tournament, typed: str) -> dict[str, Any]:
    rows, search = attendance.roster(tournament).rows, Search(typed)
    expected = check_in.expected_rows(rows)
    return {
        "typed": typed,
        "is_scheduled": terms.is_field_fixed(tournament),
        "rows": alphabet.by_name(
            (row for row in rows if search.finds(row.entry)), lambda row: row.entry.name
        ),
        "expected": len(expected),
        "present": sum(row.entry.checked_in for row in expected),
        "absent": alphabet.by_name(row.entry for row in expected if not row.entry.checked_in),
        "marked_ids": " ".join(str(row.entry.pk) for row in rows if row.entry.checked_in),
        "unmarked_ids": " ".join(str(row.entry.pk) for row in rows if not row.entry.checked_in),
    }


def _render_list(
    request: MemberRequest, tournament: Tournament, typed: str, marked: Entry | None = None, **context: Any
) -> HttpResponse:
    if marked and marked.is_withdrawn:
        context["has_left"] = has_left(marked, rounds_published(tournament))
    context |= {
        "marked": marked,
        "tournament": tournament,
        "is_answer": True,
        **_list_context(tournament, typed),
    }
    return render(request, "desk/check_in.html#list", context)
