"""Who holds a job. Each step is one conditional UPDATE, so of two runners exactly one succeeds."""

from datetime import timedelta
from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.models import PairingJob

LEASE = timedelta(seconds=30)  # longer than a write may wait for SQLite's lock
MAX_CRASHES = 3

State = PairingJob.State


def claim(job_id: int) -> PairingJob | None:
    job = PairingJob.objects.select_related("tournament").filter(pk=job_id, state=State.QUEUED).first()
    if job is None:
        return None
    now = timezone.now()
    untouched = PairingJob.objects.filter(pk=job_id, state=State.QUEUED, attempts=job.attempts)
    job.attempts += 1
    won = untouched.update(
        state=State.RUNNING, attempts=job.attempts, started_at=now, lease_until=now + LEASE
    )
    return job if won else None


def renew(job: PairingJob, placed: int, total: int) -> bool:
    """False once the job has been cancelled, deleted or given to another runner."""
    return bool(_held(job).update(lease_until=timezone.now() + LEASE, placed=placed, total=total))


def complete(job: PairingJob) -> bool:
    return bool(_held(job).update(state=State.DONE, finished_at=timezone.now(), placed=F("total")))


def fail(job: PairingJob, failure: str, message: str, log: dict[str, Any] | None = None) -> None:
    _held(job).update(
        state=State.FAILED, finished_at=timezone.now(), failure=failure, message=message, log=log
    )


def hand_back(job: PairingJob) -> None:
    """For a server that is shutting down. The attempt does not count against the job."""
    _requeue(_held(job))


def retry(job: PairingJob) -> None:
    _retry(_held(job))


def reap() -> None:
    """Take back the jobs whose runners have died."""
    abandoned = PairingJob.objects.filter(state=State.RUNNING, lease_until__lt=timezone.now())
    if abandoned.exists():  # a read, so that an idle site never asks for the write lock
        _retry(abandoned)


def _held(job: PairingJob) -> QuerySet[PairingJob]:
    return PairingJob.objects.filter(pk=job.pk, state=State.RUNNING, attempts=job.attempts)


def _retry(jobs: QuerySet[PairingJob]) -> None:
    _requeue(jobs.filter(crashes__lt=MAX_CRASHES - 1), crashes=F("crashes") + 1)
    message = _(
        "The search stopped unexpectedly %d times, and no round was stored. The server's log says why."
    )
    jobs.filter(crashes__gte=MAX_CRASHES - 1).update(
        crashes=MAX_CRASHES,
        state=State.FAILED,
        failure=PairingJob.Failure.CRASHED,
        message=message % MAX_CRASHES,
        finished_at=timezone.now(),
    )


def _requeue(jobs: QuerySet[PairingJob], **also: Any) -> None:
    jobs.update(state=State.QUEUED, lease_until=None, sent_at=None, placed=0, **also)
