"""Decides which search runs next. Clubs take turns, and a club's extra searches and long searches can be preempted.

None of this needs to know how many runners there are: a job that waits shows that all of them are busy.
"""

from collections import Counter
from datetime import datetime, timedelta

from django.db.models import F, Max, Q, QuerySet

from tournaments.jobs import leases
from tournaments.models import PairingJob
from tournaments.models.job import database_now

# Once a club with nothing running has waited this long, and every running search has run longer, the newest is
# preempted.
LONG_SEARCH = timedelta(seconds=10)
# An idle runner would have claimed a job within this time. After it, a club's second search is preempted for another
# club's first.
PICKUP_TIME = timedelta(seconds=2)

State = PairingJob.State


def next_jobs() -> list[PairingJob]:
    """Each club's next job: first the clubs with the fewest running, and of those the one that has waited longest."""
    if not (waits := _next_job_per_club()):
        return []
    running_by_club = Counter(_jobs(State.RUNNING).values_list("tournament__club", flat=True))
    return sorted((job for _since, job in waits), key=lambda job: running_by_club[job.tournament.club_id])


def running_in_club(job: PairingJob) -> PairingJob | None:
    return _jobs(State.RUNNING).filter(tournament__club=job.tournament.club_id).first()


def others_are_running() -> bool:
    return _jobs(State.RUNNING).exists()


def preempt_if_needed() -> None:
    """Preempt another club's search, by queueing it again, if a club with nothing running has waited too long.

    The oldest search is never preempted, so every search finishes in the end.
    """
    running = list(_jobs(State.RUNNING).order_by("started_at"))
    if len(running) < 2:
        return
    oldest_by_club = {job.tournament.club_id: job for job in reversed(running)}
    waits = [
        (since, job) for since, job in _next_job_per_club() if job.tournament.club_id not in oldest_by_club
    ]
    extra_searches = [job for job in running if job not in oldest_by_club.values()]
    cutoff = database_now() - (PICKUP_TIME if extra_searches else LONG_SEARCH)
    if _jobs(State.QUEUED).filter(gave_way_at__gt=cutoff).exists():
        return  # a search has just been preempted
    overdue = [job for since, job in waits if since < cutoff]
    all_are_long = all(job.started_at and job.started_at <= cutoff for job in running)
    if extra_searches and overdue:
        leases.preempt(extra_searches[-1])
    elif all_are_long and any(not job.gave_way_at for job in overdue):
        leases.preempt(running[-1])


def _next_job_per_club() -> list[tuple[datetime, PairingJob]]:
    """Each club's next job, with the time since which it has waited, longest wait first.

    The wait counts from the end of the club's last search at the earliest, so a club gains nothing by queueing many
    jobs.
    """
    next_by_club: dict[int, PairingJob] = {}
    for job in _jobs(State.QUEUED).order_by(F("gave_way_at").asc(nulls_first=True), "pk"):
        next_by_club.setdefault(job.tournament.club_id, job)
    if not next_by_club:
        return []
    # A search that ended before any of these was queued changes no wait.
    earliest = min(job.created_at for job in next_by_club.values())
    recent = PairingJob.objects.filter(Q(finished_at=None) | Q(finished_at__gt=earliest))
    started_jobs = recent.exclude(started_at=None).order_by()
    ends = started_jobs.values_list("tournament__club").annotate(
        Max("started_at"), Max("finished_at"), Max("gave_way_at")
    )
    last_turn = {club: max(filter(None, moments)) for club, *moments in ends}
    waits = [
        (max(job.created_at, last_turn.get(club, job.created_at)), job) for club, job in next_by_club.items()
    ]
    return sorted(waits, key=lambda wait: wait[0])


def _jobs(state: str) -> QuerySet[PairingJob]:
    return PairingJob.objects.filter(state=state).select_related("tournament")
