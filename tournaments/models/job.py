"""Background jobs. Their state is stored in the database, and the broker's message only tells a worker to claim one."""

from datetime import datetime, timedelta
from typing import Any, ClassVar, Self, TypeVar

from django.db import connection, models
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.messages import jobs as job_messages
from tournaments.models.account import User
from tournaments.models.message_field import MessageField
from tournaments.models.tournament import Tournament
from tournaments.models.upload import Upload


def database_now() -> datetime:
    """The current time by the database's clock, which all hosts share.

    By its own clock, a host that ran fast would see the other hosts' leases as expired and take their jobs.
    """
    if connection.vendor == "sqlite":
        return timezone.now()
    with connection.cursor() as cursor:
        cursor.execute("SELECT statement_timestamp()")
        moment: datetime = cursor.fetchone()[0]
    return moment


class Job(models.Model):
    """The state, lease and progress that every background job has."""

    class State(models.TextChoices):
        QUEUED = "queued", _("Waiting")
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")

    LIVE = ("queued", "running")
    CRASHED, LAPSED = "crashed", "lapsed"  # the failures that any job may have
    TASK: ClassVar[str]
    QUEUE: ClassVar[str]

    state = models.CharField(_("state"), max_length=9, choices=State, default="queued")
    # Each claim increments it, so a runner can also tell from it whether it still holds the job.
    attempts = models.PositiveSmallIntegerField(_("attempts"), default=0)
    crashes = models.PositiveSmallIntegerField(default=0)
    max_crashes = models.PositiveSmallIntegerField(default=3)
    # After this time a running job counts as crashed, unless its runner renews the lease.
    lease_until = models.DateTimeField(null=True, blank=True)
    done = models.PositiveBigIntegerField(default=0)  # progress: `done` units of work out of `total`
    total = models.PositiveBigIntegerField(default=0)
    message = MessageField(_("message"), default=str, blank=True)

    created_at = models.DateTimeField(_("asked for"), default=timezone.now)
    sent_at = models.DateTimeField(null=True, blank=True)  # when its message last reached the broker
    started_at = models.DateTimeField(_("started"), null=True, blank=True)
    finished_at = models.DateTimeField(_("ended"), null=True, blank=True)

    objects: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True
        ordering = ["id"]
        indexes = [models.Index(fields=["state"], name="%(class)ss_by_state")]
        constraints = [
            models.CheckConstraint(
                condition=~Q(state="running") | Q(lease_until__isnull=False),
                name="running_%(class)ss_have_a_lease",
            ),
            models.CheckConstraint(
                condition=Q(state="failed") & ~Q(failure="") | ~Q(state="failed") & Q(failure=""),
                name="failed_%(class)ss_say_why",
            ),
        ]

    @classmethod
    def from_db(cls, *args: Any, **kwargs: Any) -> Self:
        """Load a job. One that has waited too long reads as lapsed, even before `leases.fail_lapsed` stores that.

        The scheduler may be down along with the workers, and a page that shows the job must not write.
        """
        job = super().from_db(*args, **kwargs)
        # Check this host's clock first, since reading the database's clock costs a query.
        if vars(job).get("state") == cls.State.QUEUED and timezone.now() > job.lapses_at < database_now():
            vars(job).update(job.lapsed_columns())
        return job

    def lapsed_columns(self) -> dict[str, Any]:
        """The field values that mark this job as lapsed: failed because it waited too long to start."""
        return {
            "state": self.State.FAILED,
            "failure": self.LAPSED,
            "message": job_messages.LAPSED(),
            "finished_at": self.lapses_at,
        }

    @property
    def is_live(self) -> bool:
        return self.state in self.LIVE

    @property
    def longest_wait(self) -> timedelta:
        return timedelta(hours=1)

    @property
    def lapses_at(self) -> datetime:
        """The deadline for starting the job. After it, whoever asked for the job no longer expects it to run."""
        return (self.started_at or self.created_at) + self.longest_wait

    @property
    def percent(self) -> int:
        return min(100, 100 * self.done // self.total) if self.total else 0

    @property
    def log_label(self) -> str:
        raise NotImplementedError

    @staticmethod
    def crash_message() -> str:
        raise NotImplementedError


AnyJob = TypeVar("AnyJob", bound=Job)


def live_jobs(jobs: QuerySet[AnyJob]) -> list[AnyJob]:
    """The jobs that are running or still waiting. A filter on the stored state alone would include lapsed jobs."""
    return [job for job in jobs.filter(state__in=Job.LIVE) if job.is_live]


class PairingJob(Job):
    """A request to pair a round. Its progress counts the players who have been placed."""

    class Failure(models.TextChoices):
        NO_PAIRING = "no_pairing", _("No legal pairing exists")
        LIMIT = "limit", _("The search reached its limit")
        STALE = "stale", _("The tournament changed during the search")
        INVALID = "invalid", _("The round cannot be paired")
        CRASHED = "crashed", _("The search stopped unexpectedly")
        LAPSED = "lapsed", _("The search did not start in time")

    TASK, QUEUE = "tournaments.pair", "celery"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="jobs", db_index=False)
    round_number = models.PositiveSmallIntegerField()
    requested_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    time_limit = models.FloatField(_("time limit in seconds"))
    node_limit = models.BigIntegerField(_("node limit"))

    # When this search was last stopped and queued again, to free its runner for another club.
    gave_way_at = models.DateTimeField(null=True, blank=True)

    failure = models.CharField(_("failure"), max_length=10, choices=Failure, blank=True)
    # The search log, if the search failed. A successful search's log is stored on its round.
    log = models.JSONField(null=True, blank=True)

    class Meta(Job.Meta):
        verbose_name = _("pairing job")
        verbose_name_plural = _("pairing jobs")
        # Ended jobs are kept, and no everyday query may read them all.
        indexes = [
            *Job.Meta.indexes,
            models.Index(fields=["tournament", "id"], name="pairingjobs_in_order"),
            models.Index(fields=["tournament", "state"], name="pairingjobs_by_event_state"),
            models.Index(fields=["tournament", "round_number", "id"], name="pairingjobs_by_round"),
            models.Index(fields=["finished_at"], name="pairingjobs_by_end"),
        ]
        constraints = [
            *Job.Meta.constraints,
            models.UniqueConstraint(
                fields=["tournament"], condition=Q(state__in=["queued", "running"]), name="one_live_job"
            ),
        ]

    def __str__(self) -> str:
        return gettext("Pairing of round %(round)d") % {"round": self.round_number}

    @property
    def log_label(self) -> str:
        return f"Pairing job {self.pk} ({self.tournament.slug}, round {self.round_number})"

    @staticmethod
    def crash_message() -> str:
        return job_messages.SEARCH_CRASHED()


class SiteJob(Job):
    """A long job on the whole site. It has no foreign key to an account, so that its row survives a restore."""

    class Kind(models.TextChoices):
        RATING_LIST = "rating_list", _("Load a rating list")
        BACKUP = "backup", _("Make a backup")
        RESTORE = "restore", _("Restore a backup")

    class Failure(models.TextChoices):
        REFUSED = "refused", _("It could not be done")
        CRASHED = "crashed", _("It stopped unexpectedly")
        LAPSED = "lapsed", _("It did not start in time")

    TASK, QUEUE = "tournaments.site_job", "site"

    kind = models.CharField(_("job"), max_length=20, choices=Kind)
    arguments = models.JSONField(default=dict, blank=True)
    upload = models.ForeignKey(Upload, models.SET_NULL, null=True, blank=True, related_name="jobs")
    asked_by = models.CharField(_("asked by"), max_length=254, blank=True)

    stage = MessageField(default=str, blank=True)
    failure = models.CharField(_("failure"), max_length=10, choices=Failure, blank=True)
    outcome = models.JSONField(default=dict, blank=True)

    class Meta(Job.Meta):
        verbose_name = _("site job")
        verbose_name_plural = _("site jobs")
        constraints = [
            *Job.Meta.constraints,
            # Only one site job runs at a time across all hosts, so a backup never reads a half-restored site.
            models.UniqueConstraint(
                fields=["state"], condition=Q(state="running"), name="one_site_job_at_once"
            ),
        ]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def longest_wait(self) -> timedelta:
        """Two minutes for a restore, since it undoes whatever is entered while it waits."""
        return timedelta(minutes=2) if self.kind == self.Kind.RESTORE else super().longest_wait

    @property
    def log_label(self) -> str:
        return f"Site job {self.pk} ({self.kind})"

    @staticmethod
    def crash_message() -> str:
        return job_messages.SITE_JOB_CRASHED()
