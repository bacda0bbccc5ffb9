"""Rounds, and each entry's record of each round."""

from collections.abc import Iterable

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from pairing import Result
from pairing._internal import BYES, FORFEITS, GAMES, PLAYED_GAMES
from tournaments.models.account import User
from tournaments.models.entry import Entry
from tournaments.models.hand_edit import HandEdit
from tournaments.models.tournament import COLOURS, SYSTEMS, Tournament
from tournaments.size_limits import MAX_ROUNDS

RESULTS = [
    (Result.WIN.value, _("Win")),
    (Result.DRAW.value, _("Draw")),
    (Result.LOSS.value, _("Loss")),
    (Result.POSTPONED.value, _("Postponed")),
    (Result.PLAYING.value, _("Playing")),
    (Result.FORFEIT_WIN.value, _("Forfeit win")),
    (Result.FORFEIT_LOSS.value, _("Forfeit loss")),
    (Result.ALLOCATED_BYE.value, _("Pairing-allocated bye")),
    (Result.FULL_BYE.value, _("Full-point bye")),
    (Result.HALF_BYE.value, _("Half-point bye")),
    (Result.ZERO_BYE.value, _("Zero-point bye")),
]
# Django's get_result_display translates all the choices on every call, which is too slow for a table.
RESULT_NAMES = dict(RESULTS)


def _values(results: Iterable[Result]) -> list[str]:
    return sorted(result.value for result in results)


class Round(models.Model):
    class State(models.TextChoices):
        DRAFT = "draft", _("Draft")
        PUBLISHED = "published", _("Published")
        CLOSED = "closed", _("Closed")

    class Origin(models.TextChoices):
        ENGINE = "engine", _("Paired by the engine")
        TABLE = "table", _("From the Berger table")
        EDITED = "edited", _("Edited by hand")
        HAND = "hand", _("Paired by hand")
        IMPORTED = "imported", _("Imported")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    state = models.CharField(max_length=9, choices=State, default="draft")
    origin = models.CharField(max_length=8, choices=Origin, default="engine")
    system = models.CharField(max_length=8, choices=SYSTEMS, blank=True)
    paired_at = models.DateTimeField(default=timezone.now)
    published_at = models.DateTimeField(null=True, blank=True)

    # The TRF that the engine read, so that later corrections cannot make the round look wrong.
    engine_input = models.TextField(blank=True)
    # The ids of the entries in that TRF, by the TPNs they had then: {"1": 507, ...}.
    entry_ids = models.JSONField(default=dict, blank=True)
    # A digest of the players and results that the round was paired from, to detect an outdated draft.
    input_digest = models.CharField(max_length=64, blank=True)
    engine_version = models.CharField(max_length=20, blank=True)
    log = models.JSONField(null=True, blank=True)  # `pairing.Log.to_json()`
    # Oldest first, each as `HandEdit.to_json()`.
    hand_edits = models.JSONField(default=list, blank=True)

    LARGE_FIELDS = ("engine_input", "entry_ids", "log")  # large fields, to defer when they are not needed

    class Meta:
        ordering = ["number"]
        # Tournament lists query the rounds of thousands of events. This index spares them the rows with their large
        # logs.
        indexes = [models.Index(fields=["tournament", "state", "number"], name="rounds_by_state")]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_round_per_number"),
            models.UniqueConstraint(fields=["tournament"], condition=Q(state="draft"), name="one_draft"),
            models.CheckConstraint(condition=Q(number__range=(1, MAX_ROUNDS)), name="round_number_in_range"),
            models.CheckConstraint(
                condition=Q(state__in=["draft", "published", "closed"]), name="round_state_is_known"
            ),
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"

    @property
    def edits(self) -> list[HandEdit]:
        return list(map(HandEdit.from_json, self.hand_edits))

    @property
    def boards_version(self) -> str:
        """A value that changes whenever the boards do. Forms send it back, to detect a page that is out of date."""
        return f"{self.pk}/{self.hand_edits[-1]['at']}" if self.hand_edits else str(self.pk)

    @property
    def is_draft(self) -> bool:
        return self.state == self.State.DRAFT

    @property
    def is_closed(self) -> bool:
        return self.state == self.State.CLOSED


class Record(models.Model):
    """One entry's result in one round, from its own side. A board has two records, and an absence has none.

    It refers to its round by number, so a bye can be booked before the round exists and survives unpairing.
    `result` is the kind of result; its points come from the tournament's scoring.
    """

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="records", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="records", db_index=False)
    round_number = models.PositiveSmallIntegerField()
    result = models.CharField(max_length=13, choices=RESULTS)
    # RESTRICT: an entry that has played can only be withdrawn. It is deleted only with its whole tournament.
    opponent = models.ForeignKey(Entry, models.RESTRICT, null=True, blank=True, related_name="+")
    colour = models.CharField(max_length=1, choices=COLOURS, blank=True)
    board = models.PositiveSmallIntegerField(null=True, blank=True)
    rated = models.BooleanField(default=True)  # false for a game of less than one move
    postponed_until = models.DateField(null=True, blank=True)
    # For a postponed game: the latest round at the time its result was entered. The window for corrections counts from
    # that round.
    settled_in = models.PositiveSmallIntegerField(null=True, blank=True)
    checked = models.BooleanField(default=False)  # against the result slip, in the second pass
    # This forfeit loss stands only while the player is withdrawn.
    by_withdrawal = models.BooleanField(default=False)
    # C.04.2 4.3: a correction that came too late for pairing and standings.
    rating_result = models.CharField(max_length=13, choices=RESULTS, blank=True)
    rating_colour = models.CharField(max_length=1, choices=COLOURS, blank=True)
    entered_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    entered_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["tournament", "round_number", "board"], name="records_by_board"),
            # Tournament lists check whether thousands of events are finished, and must not read every game to do so.
            models.Index(fields=["tournament"], condition=Q(result="postponed"), name="postponed_games"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["entry", "round_number"], name="one_record_per_round"),
            models.UniqueConstraint(fields=["opponent", "round_number"], name="one_opponent_per_round"),
            models.UniqueConstraint(
                fields=["tournament", "round_number", "board", "colour"],
                condition=~Q(colour=""),
                name="one_player_per_seat",
            ),
            models.CheckConstraint(
                condition=Q(round_number__range=(1, MAX_ROUNDS)), name="record_round_in_range"
            ),
            models.CheckConstraint(condition=~Q(opponent=F("entry")), name="nobody_meets_themselves"),
            models.CheckConstraint(
                condition=Q(result__in=_values(BYES), opponent__isnull=True, colour="")
                | Q(result__in=_values(GAMES), opponent__isnull=False, board__isnull=False)
                & Q(colour__in=["w", "b"])
                | Q(result__in=_values(FORFEITS), opponent__isnull=False, board__isnull=False)
                & Q(colour__in=["w", "b", ""]),
                name="record_fits_its_result",
            ),
            models.CheckConstraint(
                condition=Q(rating_result="", rating_colour="")
                | Q(opponent__isnull=False, rating_result__in=["", *_values(PLAYED_GAMES | FORFEITS)]),
                name="only_boards_are_corrected",
            ),
        ]

    def __str__(self) -> str:
        return f"Round {self.round_number}: {self.get_result_display()}"
