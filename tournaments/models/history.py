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
    action = models.CharField(max_length=40)  # such as "result.record"
    summary = models.TextField()
    data = models.JSONField(default=dict, blank=True, encoder=DjangoJSONEncoder)  # what was, and what is

    class Meta:
        ordering = ["-revision"]
        verbose_name_plural = _("history")
        constraints = [
            models.UniqueConstraint(fields=["tournament", "revision"], name="one_change_per_revision")
        ]

    def __str__(self) -> str:
        return self.summary
