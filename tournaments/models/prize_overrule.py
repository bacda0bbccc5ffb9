"""The organiser's decision on a prize, in place of what the rules give."""

from decimal import Decimal

from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.models.amounts import amount_field
from tournaments.models.entry import Entry
from tournaments.models.message_field import MessageField
from tournaments.models.prize_fund import MAX_NAME_LENGTH
from tournaments.models.tournament import Tournament


class PrizeOverrule(models.Model):
    """What one player gets in one category."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="prize_overrules")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="prize_overrules")
    category = models.PositiveSmallIntegerField()  # the `key` of a `PrizeCategory`
    # If set, the player does not qualify for the category, and the prizes are shared out again.
    is_left_out = models.BooleanField(default=False)
    amount = amount_field(_("amount"), default=Decimal(0))
    trophy = models.CharField(_("trophy"), max_length=MAX_NAME_LENGTH, blank=True)
    reason = MessageField(default=str, blank=True)  # as typed, or the message that an erasure leaves

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["entry", "category"], name="one_overrule_per_award")]

    def __str__(self) -> str:
        return f"Overrule {self.pk}"
