"""Who did what to a tournament, and when."""

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.messages import in_words
from tournaments.models.account import User
from tournaments.models.message_field import MessageField
from tournaments.models.search_text import SearchTextField
from tournaments.models.tournament import Tournament


class HistoryEntry(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="history", db_index=False)
    revision = models.BigIntegerField()  # the tournament's revision after this change
    at = models.DateTimeField(default=timezone.now)
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    # The user's name at the time. It is copied, since a save contains no accounts.
    user_name = models.CharField(max_length=254, blank=True)
    action = models.CharField(max_length=40)  # such as "result.record"
    summary = MessageField()
    # As the user typed it. It is kept apart from the summary, so that an erasure can remove it.
    reason = MessageField(default=str, blank=True)
    data = models.JSONField(default=dict, blank=True, encoder=DjangoJSONEncoder)  # old and new values
    # The token in `data`, by which a change that is sent twice counts once. It is a column so that it has an index.
    token = models.CharField(max_length=40, null=True, blank=True)  # noqa: DJ001
    search_text = SearchTextField(blank=True, editable=False)

    # The old values of the changed rows, as `services.storage.journal.Changes`. None if there is nothing to restore.
    changes = models.JSONField(null=True, blank=True)
    is_restore_point = models.BooleanField(default=False)  # it restores the state before this change
    # The range of revisions that this change undid: one for an undo, many for a restore.
    undoes_from = models.BigIntegerField(null=True, blank=True)
    undoes_to = models.BigIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["-revision"]
        verbose_name_plural = _("history")
        # The history only grows, so each everyday query of it needs an index that leads straight to its rows.
        indexes = [
            models.Index(fields=["tournament", "action", "revision"], name="history_by_action"),
            models.Index(
                fields=["tournament", "token", "revision"],
                condition=Q(token__isnull=False),
                name="history_by_token",
            ),
            models.Index(
                fields=["tournament", "revision"], condition=Q(is_restore_point=True), name="restore_points"
            ),
            models.Index(
                fields=["tournament", "revision"], condition=Q(changes__isnull=False), name="undoable_actions"
            ),
            models.Index(
                fields=["tournament", "undoes_from"], condition=Q(undoes_from__isnull=False), name="undos"
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "revision"], name="one_change_per_revision")
        ]

    def __str__(self) -> str:
        return in_words(self.summary)
