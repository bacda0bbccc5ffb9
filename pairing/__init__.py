"""FIDE's Burstein and Dutch pairing systems of February 2026, as a library with no dependencies."""

from pairing.budget import Limits
from pairing.check import RoundCheck, check_round
from pairing.engine import Board, Pairing, pair
from pairing.errors import EventTooLarge, InvalidEvent, LimitReached, NoLegalPairing, PairingError
from pairing.event import Colour, Event, ForbiddenGroup, Player, Record, Result, Scoring, System
from pairing.explanation.narration import Section, log_text, narrate
from pairing.explanation.why_not import WhyNot, why_not
from pairing.generator import Recipe, generate
from pairing.log import SearchLog
from pairing.reasons import Ground, Reason
from pairing.titles import Title
from pairing.version import __version__

__all__ = [
    "Board", "Colour", "Event", "EventTooLarge", "ForbiddenGroup", "Ground", "InvalidEvent", "LimitReached",
    "Limits", "NoLegalPairing", "Pairing", "PairingError", "Player", "Reason", "Recipe", "Record", "Result",
    "RoundCheck", "Scoring", "SearchLog", "Section", "System", "Title", "WhyNot", "__version__", "check_round",
    "generate", "log_text", "narrate", "pair", "why_not",
]  # fmt: skip
