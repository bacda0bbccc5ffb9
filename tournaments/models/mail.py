"""What private links, e-mail and rate limits keep in the database, where every process finds it."""

from django.db import models
from django.utils import timezone


class PrivateLink(models.Model):
    """Half of a link's key. The other half is its signature, which is never stored."""

    selector = models.CharField(max_length=16, unique=True)
    purpose = models.CharField(max_length=20)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Link for {self.purpose}"


class OutgoingMail(models.Model):
    """A letter that is owed. It is worded only as it is sent, so the row holds no address and no link."""

    kind = models.CharField(max_length=20)  # one of `services.outbox.WRITERS`
    about = models.BigIntegerField()  # the id of the row that its writer reads
    queued_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)  # None once given up
    attempts = models.PositiveSmallIntegerField(default=0)
    problem = models.CharField(max_length=100, blank=True)  # with the latest attempt

    class Meta:
        indexes = [models.Index(fields=["kind", "about"], name="mail_by_subject")]

    def __str__(self) -> str:
        return f"Mail: {self.kind}"


class Allowance(models.Model):
    """How much of a rate limit someone has used. No row means none of it."""

    key = models.CharField(max_length=64, primary_key=True)  # a keyed hash: no address is kept
    whole_at = models.DateTimeField(db_index=True)  # when all of it will be back

    def __str__(self) -> str:
        return self.key
