"""FIDE's tie-breaks for individual events: C.07 of March 2026, whose articles the comments cite."""

from pairing._tiebreaks.codes import TieBreak, is_tiebreak, tiebreak
from pairing._tiebreaks.table import Term, Working

__all__ = ["Term", "TieBreak", "Working", "is_tiebreak", "tiebreak"]
