"""One error class for each way in which a round can fail to be paired."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pairing.log import SearchLog


class PairingError(Exception):
    """The base of every error that this package raises."""


class InvalidEvent(PairingError, ValueError):
    """The event contradicts itself, or is in no state to be paired."""


class EventTooLarge(InvalidEvent):
    """The event has more players or rounds than the engine takes."""


class SearchFailed(PairingError):
    """A search ended without a round. Its log says how far it came."""

    def __init__(self, message: str, log: SearchLog) -> None:
        super().__init__(message)
        self.log = log


class NoLegalPairing(SearchFailed):
    """No pairing obeys C1 to C3, so the arbiter must decide (article 1.9)."""


class LimitReached(SearchFailed):
    """The search ran out of time or nodes. A legal pairing may still exist."""
