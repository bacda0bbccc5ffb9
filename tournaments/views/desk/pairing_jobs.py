"""Starting, watching and cancelling the job that pairs a round."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from tournaments.formats import Feature
from tournaments.forms.pairing import LimitsForm
from tournaments.jobs import fair_scheduling, heartbeats, leases, pairing_queue
from tournaments.models import PairingJob, Tournament
from tournaments.services.next_step import latest_job
from tournaments.services.refusals import Refused
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.desk.page_frame import page
from tournaments.views.log_sections import log_sections


@desk_view(feature=Feature.SEARCH)
def pair(request: MemberRequest, tournament: Tournament, number: int) -> HttpResponse:
    """A POST queues the job that pairs the round. A GET shows the form for the search limits."""
    usual = {
        "seconds": f"{pairing_queue.DEFAULT_LIMITS.seconds:g}",
        "nodes": pairing_queue.DEFAULT_LIMITS.nodes,
    }
    form = LimitsForm(request.POST if request.method == "POST" else None, initial=usual)
    if form.is_valid():
        try:
            discarding = request.POST.get("discarding", "")
            job = pairing_queue.pair(
                tournament, number, by=request.user, discarding=discarding, **form.cleaned_data
            )
            return redirect("desk_job", tournament.slug, job.pk)
        except Refused as refusal:
            if refusal.field not in form.fields:
                raise
            form.refuse(refusal)
    return page(request, tournament, "search_limits", form=form, number=number, takes_the_step=True)


@desk_view(feature=Feature.SEARCH)
def watch(request: MemberRequest, tournament: Tournament, job_id: int) -> HttpResponse:
    job = get_object_or_404(tournament.jobs, pk=job_id)
    if request.htmx:
        if job.is_live:
            return render(request, "desk/job.html#progress", _progress(job))
        return HttpResponseClientRefresh()
    if job.state == PairingJob.State.DONE:
        if tournament.rounds.filter(number=job.round_number).exists():
            return redirect("desk_round", tournament.slug, job.round_number)
        return redirect("desk", tournament.slug)
    higher = pairing_queue.higher_limits(job)
    seconds, nodes = higher.seconds, higher.nodes
    return page(
        request,
        tournament,
        "job",
        **_progress(job),
        sections=log_sections(job.log),
        form=LimitsForm(initial={"seconds": f"{seconds:g}", "nodes": nodes}),
        takes_the_step=job.failure == PairingJob.Failure.LIMIT and job == latest_job(tournament),
    )


def _progress(job: PairingJob) -> dict[str, object]:
    """The context that shows a job's progress, and what it is waiting for."""
    if job.state != PairingJob.State.QUEUED:
        return {"job": job, "is_silent": leases.is_silent(job)}
    if heartbeats.is_neglected(job):
        return {"job": job, "is_neglected": True}
    return {
        "job": job,
        "ahead": fair_scheduling.running_in_club(job),
        "is_busy": fair_scheduling.others_are_running(),
    }


@desk_view(feature=Feature.SEARCH)
@require_POST
def cancel(request: MemberRequest, tournament: Tournament, job_id: int) -> HttpResponse:
    pairing_queue.cancel(get_object_or_404(tournament.jobs, pk=job_id), by=request.user)
    return redirect("desk_job", tournament.slug, job_id)
