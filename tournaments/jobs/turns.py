"""Whose search runs next. Clubs take turns, with one search each at a time, and long searches give way.

None of this needs to know how many runners there are: a job that waits shows that all of them are busy.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Max, QuerySet

from tournaments.jobs import leases
from tournaments.models import PairingJob
from tournaments.services import clubs

TURN = timedelta(seconds=10)  # a search that has run for longer is a long one

State = PairingJob.State


def in_line() -> list[PairingJob]:
    """The next job of each club that has none running, the club that has waited longest first."""
    return [job for _since, job in _waits()]


def claim(job_id: int) -> PairingJob | None:
    """None unless the job is queued and its club has no search running."""
    job = _jobs(State.QUEUED).filter(pk=job_id).first()
    if job is None:
        return None
    with transaction.atomic():
        clubs.lock(job.tournament.club_id)
        return None if running_in_club(job) else leases.claim(PairingJob, job_id)


def running_in_club(job: PairingJob) -> PairingJob | None:
    return _jobs(State.RUNNING).filter(tournament__club=job.tournament.club_id).first()


def others_are_running() -> bool:
    return _jobs(State.RUNNING).exists()


def make_room() -> None:
    """If long searches hold every runner while a new job waits, queue the youngest of them again.

    The oldest never gives way, so every search is finished in the end.
    """
    long_ago = leases.now() - TURN
    running = list(_jobs(State.RUNNING).order_by("started_at"))
    if len(running) < 2 or any(job.started_at and job.started_at > long_ago for job in running):
        return
    if _jobs(State.QUEUED).filter(gave_way_at__gt=long_ago).exists():
        return  # room has just been made
    if any(since < long_ago and not job.gave_way_at for since, job in _waits()):
        leases.give_way(running[-1])


def _waits() -> list[tuple[datetime, PairingJob]]:
    """A job's wait counts from the end of its club's last turn, so a long queue gains a club nothing."""
    firsts: dict[int, PairingJob] = {}
    for job in _jobs(State.QUEUED).order_by(F("gave_way_at").asc(nulls_first=True), "pk"):
        firsts.setdefault(job.tournament.club_id, job)
    if not firsts:
        return []
    for club in _jobs(State.RUNNING).values_list("tournament__club", flat=True):
        firsts.pop(club, None)
    served = PairingJob.objects.filter(tournament__club__in=firsts).exclude(started_at=None).order_by()
    ends = served.values_list("tournament__club").annotate(
        Max("started_at"), Max("finished_at"), Max("gave_way_at")
    )
    last_turn = {club: max(filter(None, moments)) for club, *moments in ends}
    waits = [(max(job.created_at, last_turn.get(club, job.created_at)), job) for club, job in firsts.items()]
    return sorted(waits, key=lambda wait: wait[0])


def _jobs(state: str) -> QuerySet[PairingJob]:
    return PairingJob.objects.filter(state=state).select_related("tournament")
