"""The bar that shows the next step on every desk page."""

from typing import Any

from django.db.models import Exists, QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django_htmx.http import trigger_client_event

from tournaments.jobs import heartbeats
from tournaments.models import PairingJob, Role, Tournament
from tournaments.models.job import live_jobs
from tournaments.services.compiled_queries import compiled
from tournaments.services.next_step import NextStep, next_step
from tournaments.services.play.pairing_readiness import Step
from tournaments.services.registration import desk_queue
from tournaments.views.access_checks import MemberRequest, desk_view


@desk_view(Role.RESULTS)
def desk(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    """The desk's index: redirect to the page on which the next step is taken."""
    due = next_step(tournament)
    if request.role < due.role:
        return redirect("desk_rounds", tournament.slug)
    return redirect(_step_url(tournament, due))


@desk_view(Role.RESULTS)
def poll(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    """Return the bar to a polling page, or 204 if unchanged. Polls are frequent, so a 204 reads only the stamp."""
    current_stamp = stamp(tournament)
    if request.GET.get("shown") == current_stamp:
        return HttpResponse(status=204)
    return render_bar(request, tournament, current_stamp)


def render_bar(
    request: MemberRequest, tournament: Tournament, current_stamp: str, **context: Any
) -> HttpResponse:
    """Render only the bar, for an open page. Read `current_stamp` first, so that no change is missed."""
    context |= bar_context(request, tournament, next_step(tournament), request.GET.get("here", ""))
    context |= {"takes_the_step": "takes_the_step" in request.GET}
    response = render(request, "desk/next_step.html", context)
    response["Burstein-Stamp"] = current_stamp
    return response


def stamp(tournament: Tournament) -> str:
    """A version string that changes whenever the next step does. `next_step.js` relies on the revision being first.

    The revision is not enough: entrants' requests, searches, workers and the federation's answers do not raise it.
    """
    # Nearly always no search is live, and then one query answers for both the searches and the report.
    [(may_be_searching, report)] = _searches_and_report(tournament.pk)
    jobs = live_jobs(tournament.jobs.all()) if may_be_searching else []
    lacks_worker = any(map(heartbeats.is_neglected, jobs)) if jobs else heartbeats.has_no_worker(PairingJob)
    return f"{tournament.revision}-{len(jobs)}-{lacks_worker:d}-{report or 0}-{desk_queue.stamp(tournament)}"


@compiled
def _searches_and_report(tournament_id: int) -> QuerySet[Tournament, tuple[Any, Any]]:
    stored_as_live = Exists(PairingJob.objects.filter(tournament=tournament_id, state__in=PairingJob.LIVE))
    row = Tournament.with_deleted.filter(pk=tournament_id).order_by()
    return row.values_list(stored_as_live, "rating_report__version")


def trigger_refresh(response: HttpResponse, *also: str) -> HttpResponse:
    """Add the htmx event that makes the page reload its next-step bar, and any other events in `also`."""
    for name in ("desk-changed", *also):
        trigger_client_event(response, name)
    return response


def bar_context(request: MemberRequest, tournament: Tournament, due: NextStep, here: str) -> dict[str, Any]:
    """The context of the bar's template. `here` is the path of the page that shows the bar."""
    url = _step_url(tournament, due)
    return {
        "tournament": tournament,
        "due": due,
        "federation": due.federation,
        "here": here,
        "step_url": url,
        "is_here": url == here,
        "is_arbiter": request.role >= Role.ARBITER,
        "may_take_the_step": request.role >= due.role,
        "lacks_worker": _lacks_worker(due, is_here=url == here),
    }


def _lacks_worker(due: NextStep, *, is_here: bool) -> bool:
    if due.step is Step.WAIT and due.job:
        return not is_here and heartbeats.is_neglected(due.job)  # the job's page has its own live notice
    return due.step is Step.PAIR and heartbeats.has_no_worker(PairingJob)


def _step_url(tournament: Tournament, due: NextStep) -> str:
    """The URL of the page on which the step is taken."""
    if due.job:
        return reverse("desk_job", args=[tournament.slug, due.job.pk])
    if due.step in (Step.PUBLISH, Step.ENTER_RESULTS):
        return reverse("desk_round", args=[tournament.slug, due.round_number])
    route = {
        Step.CHECK_START_LIST: "desk_start_list",
        Step.DRAW: "desk_draw",
        Step.PUBLISH_SCHEDULE: "desk_draw",
        Step.FINISHED: "desk_report",
    }
    return reverse(route.get(due.step, "desk_players"), args=[tournament.slug])
