"""An event's invitation as a PDF."""

from django.db import models
from django.utils import timezone

from tournaments.models.club import Club


class InvitationPdf(models.Model):
    """It never changes, and `Tournament.invitation_pdf` names it by its digest.

    So the sections of a congress share one row, and undo has only the digest to write back.
    """

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64)  # SHA-256
    last_used_at = models.DateTimeField(default=timezone.now)
    size = models.PositiveIntegerField()
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "digest"], name="a_club_keeps_a_pdf_once")]

    def __str__(self) -> str:
        return self.digest
