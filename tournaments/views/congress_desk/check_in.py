"""One check-in for all sections. It works like a tournament's, and with the same script."""

from hashlib import sha256
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.models import Congress, Entry, Registration, Tournament
from tournaments.services.congress import entrants
from tournaments.services.name_search import Search
from tournaments.services.participants import check_in
from tournaments.services.refusals import Refused
from tournaments.services.sections import sections_of
from tournaments.services.storage.writer import changing_sections
from tournaments.services.tournament import settings
from tournaments.views.access_checks import MemberRequest, congress_desk_view
from tournaments.views.congress_desk.page_frame import page
from tournaments.views.desk.check_in import only_match, posted_ids
from tournaments.views.desk.next_step_bar import trigger_refresh


@congress_desk_view()
def desk(request: MemberRequest, congress: Congress, sections: list[Tournament]) -> HttpResponse:
    if request.method == "POST":
        typed = request.POST.get("q", "")
        entry = only_match((row.entry for row in entrants.entered(sections)), Search(typed))
        if entry is None:
            return _render_list(request, congress, typed, is_unclear=bool(typed.strip()))
        check_in.mark(entry, by=request.user)
        return trigger_refresh(_render_list(request, congress, "", marked=entry), "checked-in")
    typed = request.GET.get("q", "")
    if not request.htmx:
        context = _list_context(sections, typed)
        return page(request, congress, sections, "check_in", tab="players", part="check_in", **context)
    if request.GET.get("seen") == _version(sections):
        return HttpResponse(status=204)
    return _render_list(request, congress, typed)


@congress_desk_view()
@require_POST
def mark(
    request: MemberRequest, congress: Congress, sections: list[Tournament], entry_id: int
) -> HttpResponse:
    if (entry := Entry.objects.filter(tournament__in=sections, pk=entry_id).first()) is None:
        raise Refused(_("That player was moved or removed a moment ago, perhaps at another desk."))
    check_in.mark(entry, by=request.user, present=bool(request.POST.get("present")))
    return _render_list(request, congress, request.POST.get("q", ""), marked=entry)


@congress_desk_view()
@require_POST
def change_all(request: MemberRequest, congress: Congress, sections: list[Tournament]) -> HttpResponse:
    """Turn the check-in on or off, or mark or clear every player of every section."""
    chosen = request.POST.get("do")
    try:
        if chosen in ("require", "waive"):
            settings.update(sections[0], {"check_in_required": chosen == "require"}, by=request.user)
        elif chosen in ("mark", "clear"):
            seen = posted_ids(request, f"seen-{chosen}")
            with changing_sections(congress) as locked:
                for section in locked:
                    check_in.mark_everyone(section, by=request.user, present=chosen == "mark", seen=seen)
            messages.success(
                request, _("Everyone is checked in.") if chosen == "mark" else _("A new check-in has begun.")
            )
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("congress_check_in", congress.slug)


def _version(sections: list[Tournament]) -> str:
    """It covers what is owed too, since a payment raises no revision."""
    unpaid = Registration.objects.filter(tournament__in=sections, paid=False, fee__gt=0).order_by("pk")
    owed = list(unpaid.values_list("entry", "fee", "amount_paid"))
    return sha256(repr(([section.revision for section in sections], owed)).encode()).hexdigest()[:16]


def _list_context(sections: list[Tournament], typed: str, marked: Entry | None = None) -> dict[str, Any]:
    version = _version(sections)  # first, so that no change is missed
    marks = list(Entry.objects.filter(tournament__in=sections).values_list("pk", "checked_in"))
    rows, search = entrants.entered(sections), Search(typed)
    expected = [row for row in rows if row.is_expected]
    by_section = {section: [row.entry for row in expected if row.section is section] for section in sections}
    return {
        "typed": typed,
        "version": version,
        "rows": [row for row in rows if search.finds(row.entry)],
        "marked": next((row for row in rows if row.entry == marked), None),
        "expected": len(expected),
        "present": sum(row.entry.checked_in for row in expected),
        "tallies": [
            (section, len(own), sum(e.checked_in for e in own), [e for e in own if not e.checked_in])
            for section, own in by_section.items()
            if own
        ],
        "marked_ids": " ".join(str(pk) for pk, is_marked in marks if is_marked),
        "unmarked_ids": " ".join(str(pk) for pk, is_marked in marks if not is_marked),
    }


def _render_list(
    request: MemberRequest, congress: Congress, typed: str, marked: Entry | None = None, **context: Any
) -> HttpResponse:
    context |= {
        "congress": congress,
        "is_answer": True,
        **_list_context(sections_of(congress), typed, marked),
    }
    return render(request, "congress_desk/check_in.html#list", context)
