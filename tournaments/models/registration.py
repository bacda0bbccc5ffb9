"""Registrations, and the requests that entrants send to the desk.

These rows are not in saves, and undo does not write them back: a restore must neither lose a registration nor
revive a link. `services.registration.after_undo` reopens them when the action that answered them is undone.
"""

from __future__ import annotations

from decimal import Decimal
from typing import ClassVar

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from pairing import Result
from tournaments.models.amounts import amount_field
from tournaments.models.details import PlayerDetails
from tournaments.models.entry import Entry
from tournaments.models.fee_class import LONGEST_CLASS_NAME
from tournaments.models.private_link import PrivateLink
from tournaments.models.tournament import Tournament


class Registration(PlayerDetails):
    """Someone who registered, or was given a private link. Once it has an entry, the entry's details apply."""

    class State(models.TextChoices):
        PENDING = "pending", _("Awaiting acceptance")  # and holding a place
        WAITING = "waiting", _("On the waiting list")
        ACCEPTED = "accepted", pgettext_lazy("in the tournament", "Entered")
        DECLINED = "declined", _("Not entered")
        CANCELLED = "cancelled", _("Withdrawn")

    IN_LINE = (State.PENDING, State.WAITING)

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="registrations")
    # No constraint: the desk may remove the entry, and an undo brings it back under the same id.
    entry = models.OneToOneField(
        Entry, models.DO_NOTHING, db_constraint=False, null=True, blank=True, related_name="+"
    )
    state = models.CharField(max_length=9, choices=State)
    # For undoing the acceptance: the revision that created the entry, and the state to go back to.
    entered_in_revision = models.BigIntegerField(null=True, blank=True)
    state_before_entry = models.CharField(max_length=9, choices=State, blank=True)
    registered_at = models.DateTimeField(default=timezone.now)
    # Identifies the submitted form, to tell a double submission from a second person.
    form_token = models.CharField(max_length=32, blank=True)
    email = models.EmailField(_("e-mail address"), blank=True)
    phone = models.CharField(_("telephone"), max_length=30, blank=True)
    language = models.CharField(max_length=10, default="en")
    paid = models.BooleanField(_("paid"), default=False)
    # Copied from the class when it is chosen, so that a later change of price leaves them. With a fee, `paid` says
    # whether `amount_paid` has been recorded and covers it.
    fee_class = models.CharField(_("fee class"), max_length=LONGEST_CLASS_NAME, blank=True)
    fee = amount_field(_("fee"), null=True, blank=True)
    amount_paid = amount_field(_("amount paid"), default=Decimal(0))
    # The address at which the entrant has answered a link that was mailed to them. It stays if `email` changes.
    confirmed_email = models.EmailField(blank=True)
    stopped_announcements = models.BooleanField(default=False)
    link = models.OneToOneField(PrivateLink, models.SET_NULL, null=True, blank=True, related_name="+")
    # The pairing last e-mailed to this entrant, so that another e-mail is sent only if it changes.
    mailed_pairing = models.CharField(max_length=100, blank=True)

    class Meta(PlayerDetails.Meta):
        ordering = ["id"]


class OpenRequests(models.Manager["PlayerRequest"]):
    def get_queryset(self) -> models.QuerySet[PlayerRequest]:
        return super().get_queryset().filter(is_closed=False)


class PlayerRequest(models.Model):
    """Something that a player asks of the desk. `objects` and `registration.requests` leave out closed ones."""

    class Kind(models.TextChoices):
        BYE = "bye"
        PLAY = "play"  # cancel a booked bye, and play that round
        WITHDRAW = "withdraw"
        RETURN = "return"  # after a withdrawal
        CHECK_IN = "check_in"
        DETAILS = "details"

    registration = models.ForeignKey(Registration, models.CASCADE, related_name="requests")
    kind = models.CharField(max_length=8, choices=Kind)
    round_number = models.PositiveSmallIntegerField(default=0)  # 0 unless it is about one round
    bye = models.CharField(max_length=13, blank=True)
    details = models.JSONField(default=dict, blank=True)
    asked_at = models.DateTimeField(default=timezone.now)
    is_declined = models.BooleanField(default=False)
    # Granted, met in another way, or ended by a withdrawal. The row is kept, since that action may be undone.
    is_closed = models.BooleanField(default=False)
    closed_in_revision = models.BigIntegerField(null=True, blank=True)  # kept on reopening, for a redo

    objects: ClassVar[OpenRequests] = OpenRequests()
    with_closed: ClassVar[models.Manager[PlayerRequest]] = models.Manager()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["registration", "kind", "round_number"],
                condition=models.Q(closed_in_revision=None),
                name="one_request_of_a_kind",
            )
        ]

    def __str__(self) -> str:
        return f"Request: {self.kind}"

    @property
    def label(self) -> str:
        """A description of the request, shown to both the player and the desk."""
        is_half = self.bye == Result.HALF_BYE
        labels = {
            self.Kind.BYE: _("Half-point bye in round %(number)s")
            if is_half
            else _("Zero-point bye in round %(number)s"),
            self.Kind.PLAY: _("Play round %(number)s after all"),
            self.Kind.WITHDRAW: _("Withdrawal"),
            self.Kind.RETURN: _("Return to the tournament"),
            self.Kind.CHECK_IN: _("Check-in"),
            self.Kind.DETAILS: _("New details"),
        }
        return labels[self.Kind(self.kind)] % {"number": self.round_number}
