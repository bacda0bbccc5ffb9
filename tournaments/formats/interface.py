"""What the site asks of a format. Views, templates and services ask these questions, and never which format it is."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet

from pairing import Board, Event
from pairing._internal import Format as EventFormat
from pairing._internal import Message, ScheduledRound, rules_of
from tournaments.models import Entry, Record, Round, Tournament

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Feature(StrEnum):
    """A part of the site that only some formats have. The others neither show it nor accept its actions."""

    SEARCH = "search"  # rounds are paired one at a time: drafts, limits, the log, reasons and unpairing
    BYES = "byes"
    FORBIDDEN_PAIRS = "forbidden_pairs"
    EARLY_FINISH = "early_finish"
    SCHEDULE = "schedule"  # numbers are drawn, and all rounds are published together
    SQUARE_TABLE = "square_table"


class Format(ABC):
    """Its methods only read. Lists of rounds hold the published ones, in order."""

    features: frozenset[Feature]
    advice: StrOrPromise  # when it suits, for someone who is choosing a format
    unused_settings: frozenset[str]  # they are not shown, and keep their defaults
    absence_label: StrOrPromise  # of a round with no opponent and no points
    file_format: EventFormat  # as which a file is read that does not name this format
    ranks_rounds_in_play: bool  # whether a result changes the standings before its round closes
    counts_forfeits_as_games: bool  # in every tie-break, and rests as no round at all (C.07 15.2)

    # Rules and settings

    @abstractmethod
    def event_format(self, tournament: Tournament, entries: Iterable[Entry] = ()) -> EventFormat:
        """The format as the libraries take it. From it follow the ranking and the TRF's type."""

    @abstractmethod
    def description(self, tournament: Tournament) -> str:
        """A few words for a heading, such as "Double round robin"."""

    def default_tiebreaks(self, tournament: Tournament) -> list[str]:
        return list(rules_of(self.event_format(tournament)).default_tiebreaks)

    def warnings(self, tournament: Tournament) -> list[str]:
        """What is allowed in the settings, but worth a second look before round 1."""
        return []

    # Rounds

    def round_count(self, tournament: Tournament) -> int:
        """How many rounds are planned, or follow from the field so far. It is 0 while they cannot be known."""
        return tournament.planned_rounds

    def schedule(self, tournament: Tournament, players: int) -> list[ScheduledRound]:
        """The rounds of so many players that are known before any result, by TPN."""
        return []

    @abstractmethod
    def current_round(self, rounds: Sequence[Round]) -> Round | None:
        """The round that players and desks look at first. A desk's list may end with a draft."""

    @abstractmethod
    def last_paired_on_results(self, published: int) -> int:
        """The last round that was paired from the results before it, or 0.

        Earlier rounds are settled: their boards stand, and only a correction changes a result (C.04.2 4.3).
        """

    @abstractmethod
    def standings_round(self, rounds: Sequence[Round], event: Event) -> int:
        """The last round that the standings count, unless another is asked for."""

    # What a pairing by hand breaks

    def round_breaches(self, before: Event, boards: Sequence[Board], byes: Sequence[int]) -> list[Message]:
        """The rules that these boards and pairing-allocated byes break as the coming round of that event."""
        return []

    def schedule_breaches(self, event: Event) -> list[Message]:
        """The rules that all the rounds break together. A change in any round may put one right."""
        return []

    # Players

    @abstractmethod
    def objection_to_entries(self, tournament: Tournament) -> str | None:
        """Why no more players can be added."""

    @abstractmethod
    def start_list(self, tournament: Tournament) -> object:
        """What the organiser settles before round 1, by a check or a draw. If it changes, that is due again."""

    @abstractmethod
    def numbers_are_fixed(self, tournament: Tournament) -> bool:
        """Whether a corrected name, title or rating leaves the TPNs as they are."""

    @abstractmethod
    def withdrawal_round(self, entry: Entry) -> int:
        """The first round that the player misses by withdrawing now."""

    @abstractmethod
    def return_round(self, entry: Entry) -> int:
        """The first round that a withdrawn player has by returning now. It may come after the last."""

    def games_lost_by_withdrawing(self, entry: Entry) -> QuerySet[Record]:
        """The player's records that become forfeits if they withdraw now."""
        return Record.objects.none()

    # Files

    def settings_from(self, event: Event) -> dict[str, Any]:
        """The settings that give a tournament the event's format."""
        return {}

    def as_imported(self, event: Event) -> Event:
        """A file's event with the format and number of rounds that it will have on the site."""
        return event

    def objection_to_import(self, event: Event) -> str | None:
        """Why the site cannot hold an event that `as_imported` gave."""
        return None
