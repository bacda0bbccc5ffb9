"""A request to pair a round. The row is the job: a broker only says that it is waiting."""

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models.account import User
from tournaments.models.tournament import Tournament


class PairingJob(models.Model):
    class State(models.TextChoices):
        QUEUED = "queued", _("Waiting")
        RUNNING = "running", _("Pairing")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")

    class Failure(models.TextChoices):
        NO_PAIRING = "no_pairing", _("No legal pairing exists")
        LIMIT = "limit", _("The search reached its limit")
        STALE = "stale", _("The tournament changed during the search")
        INVALID = "invalid", _("The round cannot be paired")
        CRASHED = "crashed", _("The search stopped unexpectedly")

    LIVE = ("queued", "running")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="jobs")
    round_number = models.PositiveSmallIntegerField()
    requested_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    time_limit = models.FloatField(_("time limit in seconds"))
    node_limit = models.BigIntegerField(_("node limit"))

    state = models.CharField(max_length=9, choices=State, default="queued")
    # Also tells a runner whether the job is still its own: each claim raises it.
    attempts = models.PositiveSmallIntegerField(default=0)
    crashes = models.PositiveSmallIntegerField(default=0)
    lease_until = models.DateTimeField(null=True, blank=True)
    placed = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)

    failure = models.CharField(max_length=10, choices=Failure, blank=True)
    message = models.TextField(blank=True)
    log = models.JSONField(null=True, blank=True)  # of a failed search; a round keeps its own

    created_at = models.DateTimeField(default=timezone.now)
    sent_at = models.DateTimeField(null=True, blank=True)  # when the broker last took it
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["state"], name="jobs_by_state")]
        constraints = [
            models.UniqueConstraint(
                fields=["tournament"], condition=Q(state__in=["queued", "running"]), name="one_live_job"
            ),
            models.CheckConstraint(
                condition=~Q(state="running") | Q(lease_until__isnull=False), name="running_jobs_have_a_lease"
            ),
            models.CheckConstraint(
                condition=Q(state="failed") & ~Q(failure="") | ~Q(state="failed") & Q(failure=""),
                name="failed_jobs_say_why",
            ),
        ]

    def __str__(self) -> str:
        return f"Pairing of round {self.round_number}: {self.state}"

    @property
    def is_live(self) -> bool:
        return self.state in self.LIVE

    @property
    def percent(self) -> int:
        return 100 * self.placed // self.total if self.total else 0
