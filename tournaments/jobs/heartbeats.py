"""Tracks which workers and schedulers are running. Each updates a row every few seconds, if the site has a broker."""

import logging
import socket
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.conf import settings
from django.db import Error, connection
from django.db.models import QuerySet
from django.db.models.functions import Now

from tournaments.models.heartbeat import Heartbeat
from tournaments.models.job import Job, PairingJob, SiteJob
from tournaments.services.compiled_queries import compiled
from tournaments.services.private_links import key_mark

logger = logging.getLogger(__name__)

BEAT_EVERY = 5.0  # seconds
MISSING_AFTER = timedelta(seconds=20)  # four beats, so that one slow write raises no alarm
SLOW_TO_START = timedelta(seconds=20)  # by then a lost message has been sent again
DELETE_AFTER = timedelta(days=1)  # when a killed process's row is deleted

Service = Heartbeat.Service
WORKER_FOR: dict[type[Job], Service] = {PairingJob: Service.WORKER, SiteJob: Service.SITE_WORKER}


class HeartbeatWriter:
    """Writes one process's heartbeat row."""

    def __init__(self, service: Service) -> None:
        self._service, self._id = service, uuid.uuid4()

    def beat(self) -> None:
        with self._writing():
            if not Heartbeat.objects.filter(pk=self._id).update(at=Now()):
                Heartbeat.objects.filter(at__lt=Now() - DELETE_AFTER).delete()
                Heartbeat.objects.create(
                    pk=self._id,
                    service=self._service,
                    host=socket.gethostname(),
                    key_mark=key_mark(),
                    at=Now(),
                )

    def stop(self) -> None:
        with self._writing():
            Heartbeat.objects.filter(pk=self._id).delete()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except Error as error:
            logger.warning("The %s cannot reach the database: %s", self._service, str(error).strip())
        finally:
            connection.close()  # a worker forks, and its children must not inherit a connection


def recent() -> QuerySet[Heartbeat]:
    """The heartbeats that are recent enough to count."""
    return Heartbeat.objects.filter(at__gt=Now() - MISSING_AFTER)


def is_running_here(service: Service) -> bool:
    return recent().filter(service=service, host=socket.gethostname()).exists()


def has_no_worker(model: type[Job]) -> bool:
    """Whether such jobs need a worker, and none is running. A worker that has lost the broker does not count."""
    return bool(settings.REDIS_URL) and not _any_recent(WORKER_FOR[model].value)


@compiled
def _any_recent(service: str) -> QuerySet[Heartbeat, tuple[str]]:
    return recent().filter(service=service).order_by().values_list("service")[:1]


def has_no_scheduler() -> bool:
    return bool(settings.REDIS_URL) and not recent().filter(service=Service.SCHEDULER).exists()


def neglected_jobs(model: type[Job]) -> QuerySet[Job]:
    """The queued jobs that no worker is taking.

    Either there is no worker, or they have waited long while no job runs, which is the only sign of a frozen
    broker.
    """
    queued = model.objects.filter(state=Job.State.QUEUED)
    if has_no_worker(model):
        return queued
    if model.objects.filter(state=Job.State.RUNNING).exists():
        return queued.none()
    return queued.filter(created_at__lt=Now() - SLOW_TO_START)


def is_neglected(job: Job) -> bool:
    return job.state == Job.State.QUEUED and neglected_jobs(type(job)).filter(pk=job.pk).exists()
