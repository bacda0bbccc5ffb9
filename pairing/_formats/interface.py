"""What the library asks of a format."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pairing._engine import Pairing, Progress
    from pairing._event import Event, Format, Record
    from pairing._messages import Message
    from pairing._search_limits import Limits
    from pairing._tiebreaks import TieBreak
    from pairing._tiebreaks.table import Table


class FormatRules(ABC):
    # The two names are for the commands and for errors that only they and the library's callers meet.
    name: str
    odd_one_out_name: str
    default_tiebreaks: tuple[str, ...]
    # Whether the field alone gives every round, so that there is no system, search, bye or acceleration.
    has_schedule = False

    def scheduled_rounds(self, format: Format, players: int) -> int | None:
        """The number of rounds, where it follows from the field."""
        return None

    def generated_like(self, format: Format) -> Format:
        """The format of a new random event that takes one of this format as its model."""
        return format

    @abstractmethod
    def next_round(self, event: Event, limits: Limits, progress: Progress | None, explain: bool) -> Pairing:
        """The round after the last one in which anyone has an opponent."""

    def expected_round(self, event: Event, number: int, limits: Limits) -> Pairing:
        """What a round that has been paired should have been."""
        return self.next_round(event.before(number), limits, None, False)

    @abstractmethod
    def paired_by(self, event: Event, number: int) -> str:
        """The name of the system or table that gives this round."""

    @abstractmethod
    def is_odd_one_out(self, event: Event, record: Record | None) -> bool:
        """Whether the pairing itself left this player without an opponent."""

    @abstractmethod
    def standings_round(self, event: Event) -> int:
        """The round after which the standings are the latest, leaving out what is paired but has no result."""

    @abstractmethod
    def table(self, event: Event, rounds: int) -> Table:
        """The results of so many rounds, as the standings count them. It leaves out players who are not ranked."""

    def objection(self, tiebreak: TieBreak) -> Message | None:
        """Why the format does not allow this tie-break."""
        return None

    def withdrawn(self, format: Format) -> frozenset[int]:
        """The TPNs that the format was told have left."""
        return frozenset()

    def with_withdrawn(self, format: Format, tpns: frozenset[int]) -> Format | None:
        """The format, told who has left. None if a withdrawal makes no difference to the standings."""
        return None

    def not_ranked(self, event: Event) -> frozenset[int]:
        """The TPNs whose results count neither for themselves nor for their opponents."""
        return frozenset()
