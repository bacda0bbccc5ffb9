"""FIDE's Burstein and Dutch pairing systems of February 2026, as a library with no dependencies."""

from pairing.errors import EventTooLarge, InvalidEvent, LimitReached, NoLegalPairing, PairingError
from pairing.event import Colour, Event, ForbiddenGroup, Player, Record, Result, Scoring, System
from pairing.titles import Title
from pairing.version import __version__
