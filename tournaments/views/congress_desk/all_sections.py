"""Starting, pairing and publishing several sections at once.

A form names each section that its page showed as ready. Each goes by itself, so one that is refused holds up no other.
"""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.formats import Feature, offers, require
from tournaments.forms.base import posted_number
from tournaments.jobs import pairing_queue
from tournaments.models import Congress, Tournament
from tournaments.services.congress import overview, section_steps
from tournaments.services.next_step import next_step
from tournaments.services.participants import start_list
from tournaments.services.participants.attendance import roster
from tournaments.services.play.pairing_readiness import Step
from tournaments.services.refusals import Refused
from tournaments.services.state import display_names
from tournaments.services.state.round_plans import Plan
from tournaments.views.access_checks import MemberRequest, congress_desk_view
from tournaments.views.congress_desk.page_frame import page


@congress_desk_view()
def start(request: MemberRequest, congress: Congress, sections: list[Tournament]) -> HttpResponse:
    """Show the start lists that are not settled. A POST settles them, and pairs round 1 where there is one to pair."""

    def take(section: Tournament, seen: str) -> None:
        section_steps.start(section, request.POST.get(f"choice_{section.pk}", ""), by=request.user, seen=seen)
        if offers(section, Feature.SEARCH):
            pairing_queue.pair(section, 1, by=request.user)

    if request.method == "POST":
        _for_each(request, sections, take)
        return redirect("congress_desk", congress.slug)
    starting = [(s, due) for s in sections if (due := next_step(s)).step in overview.STARTING]
    lists = [
        {
            "section": section,
            "due": due,
            "seen": start_list.digest(section),  # read before the list, so that no change is missed
            "entries": display_names.mark_all(section.entries.all()),
            "left_out": [row.entry.name for row in roster(section).rows if row.plan is Plan.NOT_CHECKED_IN],
        }
        for section, due in starting
    ]
    if not lists:
        return redirect("congress_desk", congress.slug)
    pairs = any(due.step is Step.CHECK_START_LIST for _section, due in starting)
    return page(request, congress, sections, "start", tab="overview", lists=lists, pairs=pairs)


@congress_desk_view()
@require_POST
def pair(request: MemberRequest, congress: Congress, sections: list[Tournament]) -> HttpResponse:
    def take(section: Tournament, _seen: str) -> None:
        require(section, Feature.SEARCH)
        pairing_queue.pair(section, posted_number(request.POST, f"round_{section.pk}"), by=request.user)

    _for_each(request, sections, take)
    return redirect("congress_desk", congress.slug)


@congress_desk_view()
@require_POST
def publish(request: MemberRequest, congress: Congress, sections: list[Tournament]) -> HttpResponse:
    def take(section: Tournament, seen: str) -> None:
        number = posted_number(request.POST, f"round_{section.pk}")
        waiting = set(request.POST.get(f"waiting_{section.pk}", "").split())
        section_steps.publish(section, number, by=request.user, seen=seen, waiting=waiting)

    if done := _for_each(request, sections, take):
        messages.success(request, _("Published: %(sections)s.") % {"sections": ", ".join(done)})
    return redirect("congress_desk", congress.slug)


def _for_each(
    request: MemberRequest, sections: list[Tournament], take: Callable[[Tournament, str], None]
) -> list[str]:
    """Take the step for each section that has a posted `seen_ID`, and say why not. Returns the names of those done."""
    done = []
    for section in sections:
        if (seen := request.POST.get(f"seen_{section.pk}")) is not None:
            try:
                take(section, seen)
                done.append(section.section_name)
            except Refused as refusal:
                about = {"section": section.section_name, "why": refusal}
                messages.error(request, _("%(section)s was left out. %(why)s") % about)
    return done
