"""The tie-breaks by their TRF codes.

To add one, write its function and list it in `_KINDS`, and in `_EXPLAINERS` if it is not a plain sum.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from pairing._errors import UnknownTieBreak
from pairing._tiebreaks import direct_encounter, opponents, own_results, performance
from pairing._tiebreaks.given import GIVEN_TIEBREAKS, TYPED
from pairing._tiebreaks.steps import TieBreakExplanation, explain_mean, explain_sum
from pairing._tiebreaks.table import Table, Working
from pairing._wording import error_text


class TieBreak(NamedTuple):
    code: str
    name: str
    article: str
    work: Callable[[Table, int], Working] | None  # None for direct encounter, and where values are given
    lowest_first: bool = False
    kind: str = ""  # the code without its modifiers
    variant: str = ""  # its modifier other than /P, such as "C1"
    forfeits_count: bool = False  # /P: a forfeit counts as a game against the scheduled opponent
    quick_value: Callable[[Table, int], Decimal] | None = None  # the value of `work`, without its terms

    @property
    def needs_ratings(self) -> bool:
        return self.article.startswith("10.")

    @property
    def is_given(self) -> bool:
        return self.code in GIVEN_TIEBREAKS

    def explain(self, table: Table, working: Working) -> TieBreakExplanation:
        return _EXPLAINERS.get(self.kind, explain_sum)(table, working)


# Code: name, article, function and the letters of the modifiers that it takes.
_KINDS: dict[str, tuple[str, str, Callable[..., Working] | None, str]] = {
    "DE": ("Direct encounter", "6", None, "P"),
    "WIN": ("Wins", "7.1", own_results.wins, ""),
    "WON": ("Games won", "7.2", own_results.games_won, ""),
    "BPG": ("Games with Black", "7.3", own_results.games_with_black, ""),
    "BWG": ("Games won with Black", "7.4", own_results.games_won_with_black, ""),
    "PS": ("Progressive score", "7.5", own_results.progressive_score, "C"),
    "REP": ("Rounds elected to play", "7.6", own_results.rounds_elected_to_play, ""),
    "STD": ("Standard points", "7.7", own_results.standard_points, ""),
    "TPN": ("Pairing number", "7.8", own_results.pairing_number, "R"),
    "BH": ("Buchholz", "8.1", opponents.buchholz, "CMP"),
    "AOB": ("Average of opponents' Buchholz", "8.2", opponents.average_buchholz, "F"),
    "FB": ("Fore Buchholz", "8.3", opponents.fore_buchholz, "CMP"),
    "SB": ("Sonneborn-Berger", "9.1", opponents.sonneborn_berger, "CMP"),
    "KS": ("Koya", "9.2", opponents.koya, "L"),
    "ARO": ("Average rating of opponents", "10.1", performance.average_rating, "CM"),
    "TPR": ("Performance rating", "10.2", performance.performance, ""),
    "PTP": ("Perfect performance", "10.3", performance.perfect_performance, ""),
    "APRO": ("Average performance of opponents", "10.4", performance.average_performance, ""),
    "APPO": ("Average perfect performance of opponents", "10.5", performance.average_perfect_performance, ""),
    "RTNG": ("Rating", "10.6", performance.own_rating, "R"),
}
# The tie-breaks whose explanation is more than a plain sum of their terms.
_EXPLAINERS: dict[str, Callable[[Table, Working], TieBreakExplanation]] = {
    "DE": direct_encounter.explain_encounters,
    "STD": own_results.explain_standard_points,
    "BH": opponents.explain_buchholz,
    "FB": opponents.explain_fore_buchholz,
    "SB": opponents.explain_sonneborn_berger,
    "KS": opponents.explain_koya,
    "TPR": performance.explain_performance,
    "PTP": performance.explain_perfect_performance,
    **dict.fromkeys(("AOB", "ARO", "APRO", "APPO"), explain_mean),
}
_QUICK_VALUES: dict[str, Callable[..., Decimal]] = {"BH": opponents.buchholz_value}
_FORMER_CODES = {"GE": "REP"}
_MODIFIERS = {"C": "/C1, /C2", "M": "/M1, /M2", "L": "/L+1, /L-1", "F": "/F", "R": "/R", "P": "/P"}


def tiebreak(code: str) -> TieBreak:
    """The tie-break for a code such as "BH/C1" or "SB/C1/P", in any letter case.

    Its `code` has the one spelling that every program reads: "BH-C1" gives "BH/C1", and "KS/L1" gives "KS/L+1".
    """
    code = code.strip().upper()
    if code in GIVEN_TIEBREAKS:
        return TieBreak(code, GIVEN_TIEBREAKS[code], "", None, lowest_first=code != TYPED, kind=code)
    kind, *modifiers = (re.sub(r"^L(?=\d)", "L+", part) for part in re.split(r"/|-(?=[A-Z])", code))
    kind = _FORMER_CODES.get(kind, kind)
    if kind not in _KINDS:
        raise UnknownTieBreak(error_text.UNKNOWN_TIEBREAK(code=code, codes=", ".join(_KINDS)))
    name, article, work, letters = _KINDS[kind]
    variants = [modifier for modifier in modifiers if modifier != "P"]
    is_known = all(re.fullmatch(r"[CM][1-9]|L[+-][1-9]|[FRP]", m) and m[0] in letters for m in modifiers)
    if not is_known or len(variants) > 1 or modifiers.count("P") > 1:
        takes = ", ".join(_MODIFIERS[letter] for letter in letters)
        sentence = error_text.UNKNOWN_MODIFIER if takes else error_text.NO_MODIFIER
        raise UnknownTieBreak(sentence(code=code, kind=kind, modifiers=takes))
    quick = _QUICK_VALUES.get(kind)
    for modifier in sorted(modifiers, key="P".__eq__):
        words, arguments = _modifier_effect(modifier)
        name, work = name + words, work and partial(work, **arguments)
        quick = quick and partial(quick, **arguments)
    code = "/".join((kind, *modifiers))
    lowest_first = code in ("TPN", "RTNG/R")
    return TieBreak(code, name, article, work, lowest_first, kind, "".join(variants), "P" in modifiers, quick)


def _modifier_effect(modifier: str) -> tuple[str, dict[str, int]]:
    """What a modifier adds to the name, and to the function's arguments."""
    count = int(modifier[1:] or 0)
    meanings: dict[str, tuple[str, dict[str, int]]] = {
        "C": (f" cut {count}", {"low": count}),
        "M": (f" median {count}", {"low": count, "high": count}),
        "L": (f", limit {count / 2:+g}", {"half_points": count}),
        "F": (", by Fore Buchholz", {"fore": True}),
        "R": (", reversed", {}),
        "P": (", forfeits as games", {"forfeits": True}),
    }
    return meanings[modifier[0]]


def known_tiebreaks() -> list[str]:
    """The code of every tie-break, alone and with each modifier that it takes, cutting at most two."""
    variants = ("", "/C1", "/C2", "/M1", "/M2", "/F", "/L+1", "/L+2", "/L-1", "/L-2", "/R")
    codes = (kind + variant + forfeits for kind in _KINDS for variant in variants for forfeits in ("", "/P"))
    return list(filter(is_tiebreak, codes))


def is_tiebreak(code: str) -> bool:
    """Whether it is the code of a tie-break that can be worked out from the games."""
    try:
        return not tiebreak(code).is_given
    except UnknownTieBreak:
        return False
