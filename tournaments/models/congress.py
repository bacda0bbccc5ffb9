"""A congress: tournaments that are held together, as its sections."""

from django.db import models
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from tournaments.models.club import Club

MAX_SECTIONS = 40
# The tournament's columns that are the same in every section. Each section stores them, so that it is whole by
# itself, and `services.storage.writer` carries a change in one to the others.
SHARED_SETTINGS = (
    *("visibility", "place", "federation", "language", "time_zone", "start_date", "end_date"),
    *("chief_arbiter", "deputy_arbiters", "check_in_required", "club_table_players"),
    *("currency", "payment_instructions", "payment_link"),
    *("description", "venue", "venue_address", "contact", "invitation_pdf"),
    *("registration", "registration_opens", "registration_closes", "registration_note"),
)


class Congress(models.Model):
    """Its row is the lock of all its sections, so that one action can change several."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="congresses")
    slug = models.SlugField(max_length=60, unique=True)
    name = models.CharField(pgettext_lazy("of an event or a club", "name"), max_length=120)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-created_at"]
        verbose_name_plural = "congresses"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/c/{self.slug}/"
