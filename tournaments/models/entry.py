"""Entries, each a player in one tournament, and groups of entries that may not be paired."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from pairing import Result
from tournaments.messages.erased import ERASED, shown_name
from tournaments.models.club_player import ClubPlayer
from tournaments.models.details import DETAILS, PlayerDetails
from tournaments.models.lots import lot_field
from tournaments.models.tournament import Tournament
from tournaments.size_limits import MAX_ROUNDS

MAX_TYPED_VALUE = 999_999
# The byes that can be booked for an entry, as opposed to the one that a pairing allocates.
BOOKABLE_BYES = (Result.HALF_BYE, Result.ZERO_BYE, Result.FULL_BYE)
# The column of each rating's K factor.
K_FACTOR_OF = {"rating": "k_factor", "fide_rating": "fide_k_factor"}
K_COLUMNS = tuple(K_FACTOR_OF.values())
# All that an entry says about its player.
ENTRY_DETAILS = (*DETAILS, *K_COLUMNS)


class Entry(PlayerDetails):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    player = models.ForeignKey(ClubPlayer, models.SET_NULL, null=True, blank=True, related_name="entries")
    # Stored, since an imported event need not be in rating order.
    tpn = models.PositiveIntegerField(_("TPN"))
    first_round = models.PositiveSmallIntegerField(_("first round"), default=1)
    withdrawn_from = models.PositiveSmallIntegerField(_("withdrawn from round"), null=True, blank=True)
    # Byes cancelled by a withdrawal, by round. They are booked again if the player returns: {"4": "half_bye"}.
    lapsed_byes = models.JSONField(default=dict, blank=True)
    # The latest round that the player forfeited and after which the arbiter chose not to withdraw them.
    stays_after_round = models.PositiveSmallIntegerField(default=0)
    # An expelled player is withdrawn too. The reason is that of the action in the history.
    is_expelled = models.BooleanField(_("expelled"), default=False)
    # The points on which a play-off was given. All who were level have them, and those who took part have a place.
    play_off_points = models.DecimalField(max_digits=7, decimal_places=2, null=True, blank=True)
    play_off_place = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MinValueValidator(1)]
    )
    typed_tiebreak = models.DecimalField(
        max_digits=9,
        decimal_places=3,
        null=True,
        blank=True,
        validators=[MinValueValidator(-MAX_TYPED_VALUE), MaxValueValidator(MAX_TYPED_VALUE)],
    )
    lot_key = lot_field()  # stands for the player in the lots, whatever becomes of their TPN, name or id
    checked_in = models.BooleanField(_("checked in"), default=False)
    fixed_table = models.PositiveSmallIntegerField(_("fixed table"), null=True, blank=True)
    # An imported acceleration other than Baku's: decimals as text, from round 1.
    virtual_points = models.JSONField(default=list, blank=True)
    # Imported bonus and penalty points, as in `pairing.Player` with decimals as text: [[3, "-1.0"], [null, "0.5"]].
    bonus_points = models.JSONField(default=list, blank=True)
    # What a rating list published with `rating` and with `fide_rating`: see `services.rating_lists.k_factors`.
    k_factor = models.PositiveSmallIntegerField(null=True, blank=True, validators=[MinValueValidator(1)])
    fide_k_factor = models.PositiveSmallIntegerField(null=True, blank=True, validators=[MinValueValidator(1)])

    namesake_mark = ""  # not stored: `services.state.display_names` sets it

    class Meta(PlayerDetails.Meta):
        ordering = ["tpn"]
        verbose_name_plural = _("entries")
        constraints = [
            *PlayerDetails.Meta.constraints,
            models.UniqueConstraint(fields=["tournament", "tpn"], name="one_entry_per_tpn"),
            models.CheckConstraint(
                condition=Q(tpn__gte=1, first_round__gte=1, withdrawn_from__gte=1), name="entry_counts_from_1"
            ),
        ]

    @property
    def shown_name(self) -> str:
        """The name without a namesake's mark. That of an erased player is in the reader's language."""
        return shown_name(self.name)

    @property
    def display_name(self) -> str:
        """The name to show, such as "Holm, Kim (1900)" if the event has another Kim Holm."""
        return f"{self.name} ({self.namesake_mark})" if self.namesake_mark else self.shown_name

    @property
    def rating_after_name(self) -> str:
        """The rating to print after `display_name`. Empty if there is none, or if that name already ends with it."""
        rating = str(self.rating or "")
        return "" if rating == self.namesake_mark else rating

    @property
    def is_withdrawn(self) -> bool:
        return self.withdrawn_from is not None

    @property
    def is_erased(self) -> bool:
        return ERASED.fullmatch(self.name) is not None

    def is_entered_for(self, round_number: int) -> bool:
        """Whether the player has joined by that round and is not withdrawn from it."""
        has_left = self.withdrawn_from is not None and self.withdrawn_from <= round_number
        return self.first_round <= round_number and not has_left


class ForbiddenGroup(models.Model):
    """A group of entries that may not be paired with each other, such as a family."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="forbidden_groups")
    name = models.CharField(pgettext_lazy("of an event or a club", "name"), max_length=100, blank=True)
    # If set, `name` is a club's name, and players entered for that club later are added to the group.
    whole_club = models.BooleanField(default=False)
    entries = models.ManyToManyField(Entry, related_name="forbidden_groups")
    first_round = models.PositiveSmallIntegerField(_("first round"), default=1)
    last_round = models.PositiveSmallIntegerField(_("last round"), default=MAX_ROUNDS)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                condition=Q(first_round__gte=1, last_round__gte=F("first_round")),
                name="forbidden_rounds_in_order",
            )
        ]

    def __str__(self) -> str:
        return self.name or f"Group {self.pk}"
