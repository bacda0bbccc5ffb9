"""Who holds a job. Each step is one conditional UPDATE, so of two runners exactly one succeeds."""

from datetime import timedelta
from typing import Any, TypeVar

from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from tournaments.models.job import Job, PairingJob, SiteJob

LEASE = timedelta(seconds=30)  # longer than a write may wait for SQLite's lock
JOB_MODELS: tuple[type[Job], ...] = (PairingJob, SiteJob)

State = Job.State
AnyJob = TypeVar("AnyJob", bound=Job)


def claim(model: type[AnyJob], job_id: int) -> AnyJob | None:
    job = model.objects.filter(pk=job_id, state=State.QUEUED).first()
    if job is None:
        return None
    untouched = model.objects.filter(pk=job_id, state=State.QUEUED, attempts=job.attempts)
    job.attempts += 1
    try:
        with transaction.atomic():
            won = untouched.update(**running(job.attempts))
    except IntegrityError:  # it must wait for the job that is running
        return None
    return job if won else None


def running(attempt: int) -> dict[str, Any]:
    """The columns of a job that has just been claimed."""
    now = timezone.now()
    return {"state": State.RUNNING, "attempts": attempt, "started_at": now, "lease_until": now + LEASE}


def renew(job: Job, done: int, total: int, **also: Any) -> bool:
    """False once the job has been cancelled, deleted or given to another runner."""
    return bool(_held(job).update(lease_until=timezone.now() + LEASE, done=done, total=total, **also))


def complete(job: Job, **also: Any) -> bool:
    return bool(_held(job).update(state=State.DONE, finished_at=timezone.now(), done=F("total"), **also))


def fail(job: Job, failure: str, message: str, **also: Any) -> None:
    _held(job).update(
        state=State.FAILED, finished_at=timezone.now(), failure=failure, message=message, **also
    )


def cancel(job: Job) -> bool:
    """Its runner notices within a moment. A job that has already ended is left as it is."""
    live = type(job).objects.filter(pk=job.pk, state__in=Job.LIVE)
    return bool(live.update(state=State.CANCELLED, finished_at=timezone.now()))


def hand_back(job: Job) -> None:
    """For a server that is shutting down. The attempt does not count, unless the job was to have only one."""
    _requeue(_held(job).filter(max_crashes__gt=1))
    retry(job)


def retry(job: Job) -> None:
    _retry(_held(job))


def reap() -> None:
    """Take back the jobs whose runners have died."""
    for model in JOB_MODELS:
        abandoned = model.objects.filter(state=State.RUNNING, lease_until__lt=timezone.now())
        if abandoned.exists():  # a read, so that an idle site never asks for the write lock
            _retry(abandoned)


def _held(job: Job) -> QuerySet[Job]:
    return type(job).objects.filter(pk=job.pk, state=State.RUNNING, attempts=job.attempts)


def _retry(jobs: QuerySet[Job]) -> None:
    _requeue(jobs.filter(crashes__lt=F("max_crashes") - 1), crashes=F("crashes") + 1)
    jobs.filter(crashes__gte=F("max_crashes") - 1).update(
        crashes=F("max_crashes"),
        state=State.FAILED,
        failure=Job.CRASHED,
        message=jobs.model.crash_message(),
        finished_at=timezone.now(),
    )


def _requeue(jobs: QuerySet[Job], **also: Any) -> None:
    jobs.update(state=State.QUEUED, lease_until=None, sent_at=None, done=0, **also)
