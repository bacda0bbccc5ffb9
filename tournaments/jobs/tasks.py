"""What a Celery worker does with a message."""

from celery import shared_task

from tournaments.jobs import broker, runner


# Celery need not redeliver: a job whose worker dies loses its lease, and the dispatcher sends it again.
@shared_task(name=broker.TASK, ignore_result=True)  # type: ignore[untyped-decorator]
def pair(job_id: int) -> None:
    runner.run(job_id)
