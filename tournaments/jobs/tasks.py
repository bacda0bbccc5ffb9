"""What a Celery worker does with a message.

Celery need not redeliver: a job whose worker dies loses its lease, and the dispatcher sends it again.
"""

from celery import shared_task

from tournaments.jobs import runner, site
from tournaments.models.job import PairingJob, SiteJob


@shared_task(name=PairingJob.TASK, ignore_result=True)  # type: ignore[untyped-decorator]
def pair(job_id: int) -> None:
    runner.run(job_id)


@shared_task(name=SiteJob.TASK, ignore_result=True)  # type: ignore[untyped-decorator]
def site_job(job_id: int) -> None:
    site.run(job_id)
