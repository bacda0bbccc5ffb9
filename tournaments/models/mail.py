"""The outbox."""

from django.db import models
from django.utils import timezone

from tournaments.models.message_field import MessageField


class OutgoingMail(models.Model):
    """A queued e-mail.

    Its recipient and text are worked out only when it is sent, so the row holds no address and no private link.
    """

    kind = models.CharField(max_length=20)  # a key of `jobs.mailer.COMPOSERS`
    # The id of the row that the e-mail is about, such as a registration. `kind` decides which model it belongs to.
    about = models.BigIntegerField()
    item = models.CharField(
        max_length=32, blank=True
    )  # which one, if that row can be owed several of this kind
    queued_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)  # None once given up
    attempts = models.PositiveSmallIntegerField(default=0)
    problem = MessageField(default=str, blank=True)  # why the latest attempt failed

    class Meta:
        indexes = [models.Index(fields=["kind", "about"], name="mail_by_subject")]

    def __str__(self) -> str:
        return f"Mail: {self.kind}"
