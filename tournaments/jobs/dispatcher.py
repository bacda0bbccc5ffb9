"""The loop that sees to it that every queued job is run, and that none stays running for ever."""

import logging
import os
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta

from django.conf import settings
from django.db import connection
from django.db.models import Q
from django.utils import timezone
from django.utils.module_loading import import_string

from tournaments.jobs import broker, leases, process, runner
from tournaments.models.job import Job, PairingJob, SiteJob

logger = logging.getLogger(__name__)

# Jobs are queued by other processes, so the table is polled: often if nobody else will start them.
POLL_WITHOUT_BROKER = 0.15
POLL_WITH_BROKER = 2.0
PAUSE_AFTER_ERROR = 5.0
RESEND_AFTER = timedelta(seconds=20)  # Redis may have lost the message; a second one does no harm
SEARCHES_AT_ONCE = max(2, (os.cpu_count() or 1) - 1)
CHORES_EVERY = 60.0
CHORES = (
    "tournaments.jobs.backup.queue_if_due",
    "tournaments.jobs.rating_list.clear_away",
    "tournaments.services.uploads.sweep",
)


@dataclass
class Lane:
    """With no broker, each sort of job has threads of its own, so that one cannot hold up another."""

    model: type[Job]
    run: Callable[[int, threading.Event], None]
    width: int
    threads: dict[int, threading.Thread] = field(default_factory=dict)

    def start_queued(self, stop: threading.Event) -> None:
        self.threads = {job_id: thread for job_id, thread in self.threads.items() if thread.is_alive()}
        queued = self.model.objects.filter(state=Job.State.QUEUED).exclude(pk__in=self.threads)
        for job_id in queued.values_list("pk", flat=True)[: self.width - len(self.threads)]:
            self.threads[job_id] = threading.Thread(target=self._run, args=[job_id, stop], daemon=True)
            self.threads[job_id].start()

    def _run(self, job_id: int, stop: threading.Event) -> None:
        try:
            self.run(job_id, stop)
        except Exception:
            logger.exception("Could not record how %s %d ended", self.model.__name__, job_id)
        finally:
            connection.close()


def run(stop: threading.Event) -> None:
    """Until `stop` is set. Jobs that are running then are ended, and queued again."""
    lanes = [Lane(PairingJob, runner.run, SEARCHES_AT_ONCE), Lane(SiteJob, _run_site_job, 1)]
    chores = threading.Thread(target=_do_chores, args=[stop], daemon=True)
    chores.start()
    pause = 0.0
    while not stop.wait(pause):
        pause = POLL_WITH_BROKER if settings.REDIS_URL else POLL_WITHOUT_BROKER
        try:
            leases.reap()
            if settings.REDIS_URL:
                resend()
            else:
                for lane in lanes:
                    lane.start_queued(stop)
        except Exception:
            logger.exception("Could not look for jobs")
            connection.close()
            pause = PAUSE_AFTER_ERROR
    for thread in [chores, *(thread for lane in lanes for thread in lane.threads.values())]:
        thread.join()
    connection.close()


def resend() -> None:
    unheard = Q(sent_at=None) | Q(sent_at__lt=timezone.now() - RESEND_AFTER)
    for model in leases.JOB_MODELS:
        for job in model.objects.filter(unheard, state=Job.State.QUEUED):
            if not broker.announce(job):
                return


def _run_site_job(job_id: int, stop: threading.Event) -> None:
    if job := leases.claim(SiteJob, job_id):
        try:
            process.run_site_job(job.pk, job.attempts, stop)
        finally:
            # Neither touches a job whose process has recorded how it ended.
            (leases.hand_back if stop.is_set() else leases.retry)(job)


def _do_chores(stop: threading.Event) -> None:
    while not stop.wait(CHORES_EVERY):
        for chore in CHORES:
            try:
                import_string(chore)()
            except Exception:
                logger.exception("%s failed", chore)
        connection.close()
