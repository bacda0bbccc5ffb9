"""A tournament and its settings."""

from __future__ import annotations

import time
from datetime import tzinfo
from decimal import Decimal
from typing import Any, ClassVar

from django.core.validators import MaxValueValidator, MinValueValidator, URLValidator
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from pairing import Colour, Scoring, System
from tournaments import languages, time_zones
from tournaments.models.amounts import validate_currency
from tournaments.models.club import Club
from tournaments.models.congress import Congress
from tournaments.models.details import MAX_RATING, validate_federation
from tournaments.models.lots import lot_field
from tournaments.models.player_limits import PlayerLimits
from tournaments.models.prize_fund import PrizeSharing
from tournaments.models.rating_list import RatingKind, RatingSource
from tournaments.size_limits import MAX_ENTRIES, MAX_ROUNDS

MAX_POINTS = Decimal(10)
MAX_CYCLES = 4
MAX_CLUB_TABLE_PLAYERS = 50

COLOURS = [(Colour.WHITE.value, _("White")), (Colour.BLACK.value, _("Black"))]
SYSTEMS = [(System.BURSTEIN.value, _("Burstein")), (System.DUTCH.value, _("Dutch"))]
UNPLAYED = ("allocated_bye", "forfeit_win", "forfeit_loss", "full_bye", "half_bye", "zero_bye", "postponed")

_BAD_ROUNDS = _("A tournament has from 1 to 50 rounds.")


def next_revision(after: int = 0) -> int:
    """A new revision above `after`. It follows the clock, in microseconds, so restoring old rows never repeats one."""
    return max(after + 1, time.time_ns() // 1000)


def default_tiebreaks() -> list[str]:
    return ["BH/C1", "BH", "SB"]


def _points_field(label: Any, default: str | None = None) -> models.DecimalField[Any, Any]:
    """A field for points, in tenths as in a TRF. With no default it may be empty, and `Scoring.of` derives it."""
    options: dict[str, Any] = {"default": Decimal(default)} if default else {"null": True, "blank": True}
    limits = [MinValueValidator(Decimal(0)), MaxValueValidator(MAX_POINTS)]
    return models.DecimalField(label, max_digits=3, decimal_places=1, validators=limits, **options)


class NotDeleted(models.Manager["Tournament"]):
    def get_queryset(self) -> models.QuerySet[Tournament]:
        return super().get_queryset().filter(deleted_at=None)


class Tournament(PlayerLimits):
    class Visibility(models.TextChoices):
        PUBLIC = "public", _("Public")
        UNLISTED = "unlisted", _("Unlisted")
        PRIVATE = "private", _("Private")

    class Format(models.TextChoices):
        """What each means is in `tournaments.formats`, and nothing else may compare them."""

        SWISS = "swiss", _("Swiss")
        ROUND_ROBIN = "round_robin", _("Round robin")

    class RegistrationMode(models.TextChoices):
        OFF = "off", _("No public form")
        MANUAL = "manual", _("I accept each entry")
        AUTOMATIC = "automatic", _("Entries are accepted automatically")

    club = models.ForeignKey(Club, models.PROTECT, related_name="tournaments")
    slug = models.SlugField(max_length=60, unique=True)
    revision = models.BigIntegerField(default=next_revision, editable=False)
    # The revision at which each part last changed, so that caches know what to reload: see
    # `services.storage.revisions`.
    part_revisions = models.JSONField(default=dict, blank=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True, blank=True, editable=False)
    # True while it is being loaded from a file, or erased. It is then hidden like a deleted tournament, but cannot be
    # recovered.
    is_loading = models.BooleanField(default=False, editable=False)
    visibility = models.CharField(_("visibility"), max_length=8, choices=Visibility, default="public")
    is_sample = models.BooleanField(default=False)
    congress = models.ForeignKey(Congress, models.PROTECT, null=True, blank=True, related_name="sections")
    section_position = models.PositiveSmallIntegerField(default=0, editable=False)
    # What it is called within its congress, such as "U1500". Its `name` stands alone, as in the rating report.
    section_name = models.CharField(_("name of the section"), max_length=40, blank=True)
    # A section's range of tables, once it is typed or given. Read it through `services.state.table_ranges`.
    first_table = models.PositiveSmallIntegerField(null=True, blank=True, editable=False)
    last_table = models.PositiveSmallIntegerField(null=True, blank=True, editable=False)

    name = models.CharField(pgettext_lazy("of an event or a club", "name"), max_length=120)
    place = models.CharField(pgettext_lazy("venue", "place"), max_length=120, blank=True)
    federation = models.CharField(_("federation"), max_length=3, blank=True, validators=[validate_federation])
    # Of printouts and the hall display. A save may bring any text, so read `offered_language` and `zone`.
    language = models.CharField(_("language"), max_length=10, default="en")
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)  # empty for the site's
    start_date = models.DateField(_("first day"), null=True, blank=True)
    end_date = models.DateField(_("last day"), null=True, blank=True)
    # From round 1, each as "2026-04-18" or "".
    round_dates = models.JSONField(_("round dates"), default=list, blank=True)
    # From round 1, each as "19:00" or "", by the clock of the event's time zone.
    round_times = models.JSONField(_("round times"), default=list, blank=True)
    chief_arbiter = models.CharField(_("chief arbiter"), max_length=120, blank=True)
    deputy_arbiters = models.TextField(_("deputy arbiters"), max_length=2000, blank=True)  # one to a line
    time_control = models.CharField(_("time control"), max_length=300, blank=True)
    fide_rated = models.BooleanField(_("FIDE rated"), default=False)
    # Which ratings are taken from the lists. An empty kind follows the time control.
    rating_kind = models.CharField(_("kind of rating"), max_length=8, choices=RatingKind, blank=True)
    rating_source = models.CharField(
        _("list for pairing"), max_length=8, choices=RatingSource, default="fide"
    )

    description = models.TextField(_("description"), max_length=10_000, blank=True)  # in Markdown
    venue = models.CharField(_("venue"), max_length=120, blank=True)
    venue_address = models.TextField(_("address of the venue"), max_length=300, blank=True)
    contact = models.TextField(pgettext_lazy("whom to ask", "contact"), max_length=300, blank=True)
    invitation_pdf = models.CharField(
        max_length=64, blank=True, editable=False
    )  # an `InvitationPdf`'s digest

    format = models.CharField(_("format"), max_length=20, choices=Format, default="swiss")
    cycles = models.PositiveSmallIntegerField(
        _("cycles"), default=1, validators=[MinValueValidator(1), MaxValueValidator(MAX_CYCLES)]
    )
    # C.05 Annex 1: in two cycles, the first one's last two rounds are played in reverse order.
    swaps_rounds = models.BooleanField(_("swap two rounds"), default=True)
    # C.05 6.6: the results of a player who withdraws with under half of their games played do not count.
    drops_early_leavers = models.BooleanField(_("leave out early withdrawals"), default=True)
    # In a format with a schedule, it is set when the numbers are drawn.
    planned_rounds = models.PositiveSmallIntegerField(
        pgettext_lazy("how many", "rounds"),
        default=9,
        validators=[MinValueValidator(1, _BAD_ROUNDS), MaxValueValidator(MAX_ROUNDS, _BAD_ROUNDS)],
    )
    # Set only for an event that was finished early: the planned number never falls after round 1.
    final_round = models.PositiveSmallIntegerField(null=True, blank=True)
    system = models.CharField(_("pairing system"), max_length=8, choices=SYSTEMS, default="burstein")
    # Empty until it is chosen or drawn.
    initial_colour = models.CharField(_("initial colour"), max_length=1, choices=COLOURS, blank=True)
    initial_colour_by_lot = models.BooleanField(default=False)
    # A digest of the start list and initial colour as the organiser checked them, or of the numbers as they were
    # drawn. Any change requires a new check or draw.
    start_list_digest = models.CharField(max_length=64, blank=True, editable=False)
    tiebreaks = models.JSONField(_("tie-breaks"), default=default_tiebreaks, blank=True)
    # C.07 10: without one, tie-breaks from ratings are dropped while anyone is unrated.
    stand_in_rating = models.PositiveSmallIntegerField(
        _("rating of unrated players in tie-breaks"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_RATING)],
    )
    typed_tiebreak_name = models.CharField(_("name of the typed tie-break"), max_length=40, blank=True)
    lot_seed = lot_field()
    # How many of a club's players count in the table of clubs. Empty if there is no such table.
    club_table_players = models.PositiveSmallIntegerField(
        _("players who count for a club"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_CLUB_TABLE_PLAYERS)],
    )
    check_in_required = models.BooleanField(_("players must check in"), default=False)
    # The policy on requested byes that bring points. Empty means no limit.
    bye_limit = models.PositiveSmallIntegerField(
        _("byes per player"), null=True, blank=True, validators=[MaxValueValidator(MAX_ROUNDS)]
    )
    last_bye_round = models.PositiveSmallIntegerField(
        _("last round for a bye"), null=True, blank=True, validators=[MaxValueValidator(MAX_ROUNDS)]
    )
    baku = models.BooleanField(_("Baku acceleration"), default=False)
    # C.04.7 1.3: group A ends at this player, whoever joins above them. Set when round 1 is paired.
    baku_last_entry = models.ForeignKey("Entry", models.SET_NULL, null=True, blank=True, related_name="+")

    registration = models.CharField(_("registration"), max_length=9, choices=RegistrationMode, default="off")
    registration_opens = models.DateTimeField(_("opens"), null=True, blank=True)
    registration_closes = models.DateTimeField(_("deadline"), null=True, blank=True)
    registration_note = models.TextField(_("note to entrants"), max_length=2000, blank=True)
    capacity = models.PositiveSmallIntegerField(
        pgettext_lazy("how many may enter", "places"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_ENTRIES)],
    )

    # An ISO 4217 code, for fees and prizes alike. If it is empty, amounts are plain numbers.
    currency = models.CharField(_("currency"), max_length=3, blank=True, validators=[validate_currency])
    fee_classes = models.JSONField(_("fee classes"), default=list, blank=True)  # each a `FeeClass`
    late_fees_from = models.DateField(_("late fees from"), null=True, blank=True)
    payment_instructions = models.TextField(_("how to pay"), max_length=1000, blank=True)
    payment_link = models.CharField(
        _("link for paying"),
        max_length=300,
        blank=True,
        validators=[
            URLValidator(["http", "https"], message=_("Write a whole address, starting with https://."))
        ],
    )
    announcements = models.JSONField(default=list, blank=True, editable=False)  # the newest first

    prize_fund = models.JSONField(_("prize fund"), default=list, blank=True)  # each a `PrizeCategory`
    prize_sharing = models.CharField(
        _("sharing of prize money"), max_length=8, choices=PrizeSharing, default="equal"
    )

    win_points = _points_field(_("win"), "1")
    draw_points = _points_field(_("draw"), "0.5")
    loss_points = _points_field(_("loss"), "0")
    allocated_bye_points = _points_field(_("pairing-allocated bye"))
    forfeit_win_points = _points_field(_("forfeit win"))
    forfeit_loss_points = _points_field(_("forfeit loss"))
    full_bye_points = _points_field(_("full-point bye"))
    half_bye_points = _points_field(_("half-point bye"))
    zero_bye_points = _points_field(_("zero-point bye"))
    postponed_points = _points_field(_("postponed game"))

    objects: ClassVar[NotDeleted] = NotDeleted()
    with_deleted: ClassVar[models.Manager[Tournament]] = models.Manager()

    class Meta:
        ordering = ["-created_at"]
        constraints = [
            models.CheckConstraint(
                condition=Q(planned_rounds__range=(1, MAX_ROUNDS)), name="planned_rounds_in_range"
            ),
            models.CheckConstraint(
                condition=Q(final_round__gte=1, final_round__lte=F("planned_rounds")),
                name="final_round_was_planned",
            ),
            models.CheckConstraint(
                condition=Q(loss_points__gte=0, draw_points__gte=F("loss_points"))
                & Q(win_points__gte=F("draw_points"))
                & Q(win_points__gt=F("loss_points")),
                name="better_results_score_more",
            ),
            models.CheckConstraint(condition=Q(end_date__gte=F("start_date")), name="ends_after_it_starts"),
            # An unknown value would be treated as not private.
            models.CheckConstraint(
                condition=Q(visibility__in=["public", "unlisted", "private"]), name="visibility_is_known"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/t/{self.slug}/"

    @property
    def offered_language(self) -> str:
        return languages.or_default(self.language)

    @property
    def zone(self) -> tzinfo:
        return time_zones.or_default(self.time_zone)

    @property
    def has_invitation(self) -> bool:
        return any((self.description, self.venue, self.venue_address, self.contact, self.invitation_pdf))

    @property
    def last_round(self) -> int:
        return self.final_round or self.planned_rounds

    @property
    def scoring(self) -> Scoring:
        unplayed = {kind: getattr(self, f"{kind}_points") for kind in UNPLAYED}
        chosen = {kind: points for kind, points in unplayed.items() if points is not None}
        return Scoring.of(self.win_points, self.draw_points, self.loss_points, **chosen)
