"""Who did what to a tournament, and when."""

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models.account import User
from tournaments.models.tournament import Tournament


class HistoryEntry(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="history", db_index=False)
    revision = models.BigIntegerField()  # the one that this change made
    at = models.DateTimeField(default=timezone.now)
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    user_name = models.CharField(max_length=254, blank=True)  # as it was then; a save carries no accounts
    action = models.CharField(max_length=40)  # such as "result.record"
    summary = models.TextField()
    data = models.JSONField(default=dict, blank=True, encoder=DjangoJSONEncoder)  # what was, and what is

    # The rows as they were before: `services.storage.journal.Changes`. None if there is nothing to go back to.
    changes = models.JSONField(null=True, blank=True)
    is_restore_point = models.BooleanField(default=False)  # the point is the moment before this change
    # The first and the last revision that this change took back: one for an undo, many for a restore.
    undoes_from = models.BigIntegerField(null=True, blank=True)
    undoes_to = models.BigIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["-revision"]
        verbose_name_plural = _("history")
        constraints = [
            models.UniqueConstraint(fields=["tournament", "revision"], name="one_change_per_revision")
        ]

    def __str__(self) -> str:
        return self.summary
