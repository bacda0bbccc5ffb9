"""FIDE's Burstein and Dutch pairing systems of February 2026, round robins and standings, with no dependencies.

The names below are the whole API. Whatever begins with an underscore is private, and may change in any release.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from pairing._engine import Board, Pairing
from pairing._errors import (
    EventTooLarge,
    InvalidEvent,
    LimitReached,
    NoLegalPairing,
    PairingError,
    SearchFailed,
    UnknownTieBreak,
)
from pairing._event import (
    Colour,
    Event,
    ForbiddenGroup,
    Player,
    Record,
    Result,
    RoundRobin,
    Scoring,
    Swiss,
    System,
)
from pairing._next_round import pair
from pairing._search_limits import Limits
from pairing._titles import Title
from pairing._version import __version__
from pairing._why_not import WhyNot, why_not
from pairing._wording.log_text import Log

if TYPE_CHECKING:
    from pairing._round_check import RoundCheck, check_round
    from pairing._standings import Standing, Standings, standings

__all__ = [
    "Board", "Colour", "Event", "EventTooLarge", "ForbiddenGroup", "InvalidEvent", "LimitReached", "Limits", "Log",
    "NoLegalPairing", "Pairing", "PairingError", "Player", "Record", "Result", "RoundCheck", "RoundRobin",
    "Scoring", "SearchFailed", "Standing", "Standings", "Swiss", "System", "Title", "UnknownTieBreak", "WhyNot",
    "__version__", "check_round", "pair", "standings", "why_not",
]  # fmt: skip

# These are loaded on first use, so that `burstein pair` and the search process start without them.
_LAZY_NAMES = {
    "_round_check": ("RoundCheck", "check_round"),
    "_standings": ("Standing", "Standings", "standings"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _LAZY_NAMES.items():
            if name in names:
                return getattr(import_module(f"pairing.{module}"), name)
        raise AttributeError(f"module 'pairing' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
