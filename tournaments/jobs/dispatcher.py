"""The loop that sees to it that every queued job is run, and that none stays running for ever."""

import logging
import os
import threading
from datetime import timedelta

from django.conf import settings
from django.db import connection
from django.db.models import Q
from django.utils import timezone

from tournaments.jobs import broker, leases, runner
from tournaments.models import PairingJob

logger = logging.getLogger(__name__)

# Jobs are queued by other processes, so the table is polled: often if nobody else will start them.
POLL_WITHOUT_BROKER = 0.15
POLL_WITH_BROKER = 2.0
PAUSE_AFTER_ERROR = 5.0
RESEND_AFTER = timedelta(seconds=20)  # Redis may have lost the message; a second one does no harm
SEARCHES_AT_ONCE = max(2, (os.cpu_count() or 1) - 1)


def run(stop: threading.Event) -> None:
    """Until `stop` is set. Searches that are running then are ended, and their jobs queued again."""
    searches: dict[int, threading.Thread] = {}
    pause = 0.0
    while not stop.wait(pause):
        pause = POLL_WITH_BROKER if settings.REDIS_URL else POLL_WITHOUT_BROKER
        try:
            leases.reap()
            if settings.REDIS_URL:
                resend()
            else:
                _start_queued(searches, stop)
        except Exception:
            logger.exception("Could not look for pairing jobs")
            connection.close()
            pause = PAUSE_AFTER_ERROR
    for search in searches.values():
        search.join()
    connection.close()


def resend() -> None:
    unheard = Q(sent_at=None) | Q(sent_at__lt=timezone.now() - RESEND_AFTER)
    for job_id in _queued(unheard):
        if not broker.announce(job_id):
            return


def _queued(which: Q) -> list[int]:
    return list(PairingJob.objects.filter(which, state=PairingJob.State.QUEUED).values_list("pk", flat=True))


def _start_queued(searches: dict[int, threading.Thread], stop: threading.Event) -> None:
    for job_id in [job_id for job_id, search in searches.items() if not search.is_alive()]:
        del searches[job_id]
    for job_id in _queued(~Q(pk__in=searches))[: SEARCHES_AT_ONCE - len(searches)]:
        searches[job_id] = threading.Thread(target=_run_job, args=[job_id, stop], daemon=True)
        searches[job_id].start()


def _run_job(job_id: int, stop: threading.Event) -> None:
    try:
        runner.run(job_id, stop)
    except Exception:
        logger.exception("Could not record how pairing job %d ended", job_id)
    finally:
        connection.close()
