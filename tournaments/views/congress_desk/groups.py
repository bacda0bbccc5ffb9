"""Splitting the players who are already entered into all-play-all groups."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import ngettext

from tournaments.forms.base import posted_number
from tournaments.models import Congress, Record, Tournament
from tournaments.services.congress import groups
from tournaments.services.refusals import Refused
from tournaments.views.access_checks import MemberRequest, congress_desk_view
from tournaments.views.congress_desk.page_frame import page

USUAL_SIZE = 6


@congress_desk_view()
def split(request: MemberRequest, congress: Congress, sections: list[Tournament]) -> HttpResponse:
    """The choices are in the query, so that a refused POST shows them again."""
    unpaired = [section for section in sections if not section.rounds.exists() and section.entries.exists()]
    is_chosen = "size" in request.GET
    size = posted_number(request.GET, "size") if is_chosen else USUAL_SIZE
    sources = [each for each in unpaired if not is_chosen or each.slug in request.GET.getlist("section")]
    context: dict[str, Any] = {"unpaired": unpaired, "sources": sources, "size": size, "sizes": groups.SIZES}
    if request.method == "POST":
        try:
            made = groups.regroup(congress, sources, size, by=request.user, seen=request.POST.get("seen", ""))
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect(request.get_full_path())
        done = ngettext("%(count)d group is made.", "%(count)d groups are made.", len(made))
        messages.success(request, done % {"count": len(made)})
        return redirect("congress_players", congress.slug)
    try:
        context |= _preview(sections, sources, size)
    except Refused as refusal:
        context["refusal"] = refusal
    return page(request, congress, sections, "groups", tab="players", part="groups", **context)


def _preview(sections: list[Tournament], sources: list[Tournament], size: int) -> dict[str, Any]:
    players = groups.entered_in(sources)
    numbers = groups.by_rating(players, size)
    groups.check_sizes(numbers)
    with_byes = set(Record.objects.filter(tournament__in=sources).values_list("entry", flat=True))
    return {
        "groups": [
            (name, [entry for entry, own in zip(players, numbers, strict=True) if own == number])
            for number, name in enumerate(groups.names(sections, len(set(numbers))))
        ],
        "with_byes": [entry for entry in players if entry.pk in with_byes],
        "seen": groups.digest(players, numbers),
    }
