"""A congress's overview: every section's next step, and the steps that several can take together."""

from hashlib import sha256
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tournaments.models import Congress, PairingJob, Role, Tournament
from tournaments.services.congress import overview
from tournaments.services.play.pairing_readiness import Step
from tournaments.views.access_checks import MemberRequest, congress_desk_view
from tournaments.views.congress_desk.page_frame import page
from tournaments.views.desk import next_step_bar


@congress_desk_view(Role.RESULTS)
def show(request: MemberRequest, congress: Congress, sections: list[Tournament]) -> HttpResponse:
    context = _context(request, sections, _stamp(sections))
    return page(request, congress, sections, "overview", tab="overview", **context)


@congress_desk_view(Role.RESULTS)
@require_safe
def poll(request: MemberRequest, congress: Congress, sections: list[Tournament]) -> HttpResponse:
    """Return the overview's content to an open page, or 204 if that is still the one `shown`."""
    if (stamp := _stamp(sections)) == request.GET.get("shown"):
        return HttpResponse(status=204)
    context = {"congress": congress, "is_arbiter": request.role >= Role.ARBITER}
    return render(
        request, "congress_desk/overview.html#content", context | _context(request, sections, stamp)
    )


def _stamp(sections: list[Tournament]) -> str:
    """A version that changes with any section's next step, or the progress of its search. Read it first."""
    searches = PairingJob.objects.filter(tournament__in=sections, state__in=PairingJob.LIVE).order_by("pk")
    parts = (
        [next_step_bar.stamp(section) for section in sections],
        list(searches.values_list("state", "done")),
    )
    return sha256(repr(parts).encode()).hexdigest()[:16]


def _context(request: MemberRequest, sections: list[Tournament], stamp: str) -> dict[str, Any]:
    states = overview.states(sections)
    # A finished section, or a schedule in play, has nothing to pair, so it is not named as left behind.
    coming = [
        state
        for state in states
        if state.due.step is not Step.FINISHED
        and not (
            state.due.step is Step.ENTER_RESULTS and state.due.rounds_published >= state.section.last_round
        )
    ]
    return {
        "stamp": stamp,
        "cards": [(s, next_step_bar.bar_context(request, s.section, s.due, request.path)) for s in states],
        "to_start": [s for s in states if s.due.step in overview.STARTING],
        "to_pair": [s for s in states if s.can_pair],
        "searching": [s for s in states if s.due.step is Step.WAIT],
        "to_publish": [s for s in states if s.can_publish],
        "in_play": [s for s in states if s.in_play],
        "open_boards": sum(len(s.open_boards) for s in states),
        "left": [s for s in coming if not (s.can_pair or s.can_publish or s.due.step is Step.WAIT)],
        "shared": sections[0],
        "is_empty": not any(s.players for s in states),
        "is_finished": all(s.due.step is Step.FINISHED for s in states),
    }
