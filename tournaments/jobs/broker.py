"""Tells Celery's workers that a job is waiting."""

import logging

from django.conf import settings
from django.utils import timezone

from tournaments.models import PairingJob

logger = logging.getLogger(__name__)

TASK = "tournaments.pair"


def announce(job_id: int) -> bool:
    """Whether the broker took the message. If not the job stays queued, and the dispatcher tries again."""
    if not settings.REDIS_URL:
        return False
    from celery import current_app
    from kombu.exceptions import OperationalError
    from redis import RedisError

    try:
        current_app.send_task(TASK, args=[job_id], ignore_result=True, retry=False)
    except (OperationalError, RedisError, OSError) as error:
        logger.warning("Pairing job %d waits for the broker: %s", job_id, error)
        return False
    PairingJob.objects.filter(pk=job_id, state=PairingJob.State.QUEUED).update(sent_at=timezone.now())
    return True
