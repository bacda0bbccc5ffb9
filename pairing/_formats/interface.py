"""What the library asks of a format."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pairing._engine import Pairing, Progress
    from pairing._event import Event, Record
    from pairing._messages import Message
    from pairing._search_limits import Limits
    from pairing._tiebreaks import TieBreak
    from pairing._tiebreaks.table import Table


class FormatRules(ABC):
    default_tiebreaks: tuple[str, ...]

    @abstractmethod
    def next_round(self, event: Event, limits: Limits, progress: Progress | None, explain: bool) -> Pairing:
        """The round after the last one in which anyone has an opponent."""

    @abstractmethod
    def is_odd_one_out(self, record: Record | None) -> bool:
        """Whether the pairing itself left this player without an opponent."""

    @abstractmethod
    def table(self, event: Event, rounds: int) -> Table:
        """The results of so many rounds, as the standings count them. It leaves out players who are not ranked."""

    def objection(self, tiebreak: TieBreak) -> Message | None:
        """Why the format does not allow this tie-break."""
        return None

    def not_ranked(self, event: Event) -> frozenset[int]:
        """The TPNs whose results count neither for themselves nor for their opponents."""
        return frozenset()
