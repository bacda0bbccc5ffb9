"""FIDE's tie-breaks for individual Swiss events: C.07 of March 2026, whose articles the comments cite."""

from pairing.tiebreaks.codes import DEFAULT_TIEBREAKS, TieBreak, UnknownTieBreak, is_tiebreak, tiebreak
from pairing.tiebreaks.table import Term, Working

__all__ = ["DEFAULT_TIEBREAKS", "Term", "TieBreak", "UnknownTieBreak", "Working", "is_tiebreak", "tiebreak"]
