"""Site jobs: asking for one, and running it. They run one at a time, and apart from the searches.

A kind's function is `work(job, progress)`. It may return a dictionary, which becomes the job's `outcome`, and
whose "message" is shown. `Refused` fails the job with its message; after any other error it is tried again.
"""

import logging
import threading
import time
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from django.db import DatabaseError, IntegrityError, connection, transaction
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from tournaments.jobs import broker, leases, process
from tournaments.models import User
from tournaments.models.job import SiteJob
from tournaments.models.upload import Upload
from tournaments.services import uploads
from tournaments.services.refusals import Refused

logger = logging.getLogger(__name__)

HEARTBEAT = 0.5
_QUEUEING_LOCK = 0x4A6F6273

Report = Callable[[int, int, str], None]


class Work(NamedTuple):
    function: str
    max_crashes: int = 3


WORK: dict[str, Work] = {
    SiteJob.Kind.RATING_LIST: Work("tournaments.jobs.rating_list.work"),
    SiteJob.Kind.BACKUP: Work("tournaments.jobs.backup.make"),
    # Run again later, with nobody watching, it would replace whatever had been entered meanwhile.
    SiteJob.Kind.RESTORE: Work("tournaments.jobs.backup.restore", max_crashes=1),
}


class Stopped(BaseException):
    """The job was cancelled or its server is stopping. Like Ctrl+C, it passes through `except Exception`."""


class Progress:
    """Cheap to call: a thread writes it to the job's row, and renews the lease however busy the work is."""

    def __init__(self, job: SiteJob, stop: threading.Event, report: Report | None) -> None:
        self._job, self._stop, self._report = job, stop, report
        self._position = (0, 0, "")
        self._is_lost = False
        self._due = 0.0
        self._ended = threading.Event()
        self._heart = threading.Thread(target=self._beat, daemon=True)

    def __enter__(self) -> "Progress":
        self._heart.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        self._heart.join()

    def __call__(self, done: int, total: int, stage: str | None = None) -> None:
        """Raises `Stopped` if the work should end."""
        self._position = (done, total, self._position[2] if stage is None else str(stage)[:200])
        if self._report:
            self._report(*self._position)
        if time.monotonic() >= self._due and connection.vendor == "sqlite" and connection.in_atomic_block:
            # The work holds SQLite's one write lock, so the thread cannot write until it commits.
            self._due = time.monotonic() + HEARTBEAT
            self._renew()
        if self._is_lost or self._stop.is_set():
            raise Stopped

    def finish(self, outcome: Mapping[str, Any] | None = None) -> None:
        """Called last in the work's own transaction, it makes "done" and the change one fact.

        Raises `Stopped`, and so undoes that transaction, if the job was cancelled at the last moment.
        """
        if not _complete(self._job, outcome):
            raise Stopped

    def _renew(self) -> None:
        done, total, stage = self._position
        if not leases.renew(self._job, done, total, stage=stage):
            self._is_lost = True

    def _beat(self) -> None:
        while not self._ended.wait(HEARTBEAT):
            try:
                self._renew()
            except DatabaseError as error:
                logger.info("The lease of site job %d was not renewed: %s", self._job.pk, error)
                connection.close()
        connection.close()


def queue(kind: str, *, by: User | None, upload: Upload | None = None, **arguments: Any) -> SiteJob:
    """Asking again for what is still waiting or running gives the same job."""
    with transaction.atomic():
        if connection.vendor == "postgresql":  # or two schedulers would each find none, and each add one
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_QUEUEING_LOCK])
        live = SiteJob.objects.filter(kind=kind, upload=upload, state__in=SiteJob.LIVE)
        if same := next((job for job in live if job.arguments == arguments), None):
            return same
        job = SiteJob.objects.create(
            kind=kind,
            arguments=arguments,
            upload=upload,
            asked_by=str(by or ""),
            max_crashes=WORK[kind].max_crashes,
        )
        transaction.on_commit(lambda: broker.announce(job))
    return job


def cancel(job: SiteJob) -> None:
    leases.cancel(job)
    job.refresh_from_db()
    uploads.sweep()


def run(job_id: int, stop: threading.Event | None = None) -> None:
    """Do nothing unless the job is queued, so that a message may be delivered any number of times."""
    if job := leases.claim(SiteJob, job_id):
        perform(job, stop)


def run_apart(job_id: int, stop: process.Stop) -> None:
    """Like `run`, but in a process of its own, which yields the CPU to searches and pages."""
    if job := leases.claim(SiteJob, job_id):
        try:
            process.run_site_job(job.pk, job.attempts, stop)
        finally:
            # Neither touches a job whose process has recorded how it ended.
            (leases.hand_back if stop.is_set() else leases.retry)(job)


def run_here(kind: str, *, report: Report | None = None, **arguments: Any) -> SiteJob:
    """For a command: run a job in this process, once any other has ended, and return it as it ended.

    No server takes it over if the command is killed, so its arguments may name files on this host.
    """
    while (job := _start_here(kind, arguments)) is None:
        if report:
            report(0, 0, _("Waiting for another job to end"))
        time.sleep(HEARTBEAT)
    try:
        perform(job, report=report)
    except KeyboardInterrupt:
        leases.cancel(job)
        raise
    job.refresh_from_db()
    return job


def perform(job: SiteJob, stop: threading.Event | None = None, report: Report | None = None) -> None:
    """Run a job that has been claimed, and record how it ended."""
    try:
        with Progress(job, stop or threading.Event(), report) as progress:
            _complete(job, import_string(WORK[job.kind].function)(job, progress))
    except Stopped:
        leases.hand_back(job)
    except Refused as refusal:
        leases.fail(job, SiteJob.Failure.REFUSED, str(refusal))
    except Exception:
        logger.exception("Attempt %d at site job %d failed", job.attempts, job.pk)
        leases.retry(job)
    uploads.sweep()


def _start_here(kind: str, arguments: dict[str, Any]) -> SiteJob | None:
    leases.reap()
    try:
        with transaction.atomic():
            return SiteJob.objects.create(
                kind=kind, arguments=arguments, asked_by=_("A command"), max_crashes=1, **leases.running(1)
            )
    except IntegrityError:
        return None


def _complete(job: SiteJob, outcome: Mapping[str, Any] | None) -> bool:
    facts = dict(outcome or {})
    return leases.complete(job, message=str(facts.pop("message", "")), outcome=facts, stage="")
