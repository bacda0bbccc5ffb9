"""Runs one pairing job, for the dispatcher and the Celery task alike."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _

from tournaments.exports.trf import engine_input
from tournaments.jobs import leases
from tournaments.jobs.process import SearchProcess
from tournaments.models import PairingJob
from tournaments.services import rounds
from tournaments.services.refusals import Refused
from tournaments.services.snapshots import Snapshot, View, snapshot
from tournaments.services.writer import changing

logger = logging.getLogger(__name__)

HEARTBEAT = 0.4
GRACE = 20.0  # seconds beyond its time limit for the engine to start, stop by itself and write its log

Message = dict[str, Any]
Failure = PairingJob.Failure


def run(
    job_id: int, stop: threading.Event | None = None, *, search: Callable[[Message], Message] | None = None
) -> None:
    """Do nothing unless the job is queued, so that a message may be delivered any number of times.

    `search` stands in for the child process, for callers who would rather wait than start one.
    """
    job = leases.claim(PairingJob, job_id)
    if job is None:
        return
    try:
        before = snapshot(job.tournament, View.PAIRING)
        rounds.check_ready(before.tournament, job.round_number)
        request = request_for(before, job.time_limit, job.node_limit)
        if answer := search(request) if search else _search_apart(job, request, stop):
            _store(job, before, request["trf"], answer)
    except Refused as refusal:
        leases.fail(job, Failure.INVALID, str(refusal))
    except Exception:
        logger.exception("Attempt %d at pairing job %d failed", job.attempts, job.pk)
        leases.retry(job)


def request_for(before: Snapshot, seconds: float, nodes: int) -> Message:
    return {
        "trf": engine_input(before),
        "system": before.event.system,
        "names": {str(tpn): entry.name for tpn, entry in before.entries.items()},
        "seconds": seconds,
        "nodes": nodes,
    }


def _search_apart(job: PairingJob, request: Message, stop: threading.Event | None) -> Message | None:
    """The engine's answer, or None if the job is no longer this runner's."""
    deadline = time.monotonic() + job.time_limit + GRACE
    with SearchProcess(request) as process:
        while not process.has_ended(within=HEARTBEAT):
            if stop and stop.is_set():
                leases.hand_back(job)
                return None
            if not leases.renew(job, *process.progress):
                return None
            if time.monotonic() > deadline:
                message = _("The search ran past its limit of %g seconds, and was stopped.") % job.time_limit
                return {"failure": Failure.LIMIT, "message": message}
    if process.answer is None:
        raise ChildProcessError("The search process ended without an answer")
    return process.answer


def _store(job: PairingJob, before: Snapshot, trf: str, answer: Message) -> None:
    """The job ends and its round appears in one transaction."""
    with changing(job.tournament, job.requested_by) as change:
        # Fixed tables are no part of the digest, so the boards are numbered from the entries as they are now.
        unchanged = change.tournament.revision == before.tournament.revision
        now = before if unchanged else snapshot(change.tournament, View.PAIRING)
        if now.digest != before.digest:
            message = _("Players or results changed during the search, so its answer was thrown away.")
            leases.fail(job, Failure.STALE, message)
        elif "failure" in answer:
            leases.fail(job, answer["failure"], answer["message"], log=answer.get("log"))
        elif leases.complete(job):
            rounds.store_draft(
                change, now, answer["boards"], answer["bye"], engine_input=trf, log=answer["log"]
            )
