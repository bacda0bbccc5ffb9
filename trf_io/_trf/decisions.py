"""What an arbiter decided about the places, as TRF comments: no record holds an expulsion or a play-off's order.

Record 212 names the given tie-breaks with the prefix that the format keeps for those that are not FIDE's.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from typing import NamedTuple

from pairing._internal import GIVEN_TIEBREAKS
from trf_io._report import Report

_OTHER = "OTHER_"
_EXPELLED = "Expelled"
_MARK = re.compile(
    rf"(?:{_EXPELLED}|{_OTHER}(?P<code>{'|'.join(GIVEN_TIEBREAKS)}) (?P<value>-?[0-9]{{1,6}}(?:\.[0-9]{{1,3}})?))"
    r" @ Player (?P<tpn>[0-9]{1,4})"
)


class Decisions(NamedTuple):
    """The arguments of `pairing.standings` that do not follow from the games."""

    tiebreaks: tuple[str, ...]
    given: Mapping[str, Mapping[int, Decimal]]
    expelled: frozenset[int]

    @property
    def codes_in_file(self) -> tuple[str, ...]:
        return tuple(_OTHER + code if code in GIVEN_TIEBREAKS else code for code in self.tiebreaks)

    def comments(self) -> Iterator[str]:
        for code, values in self.given.items():
            for tpn, value in sorted(values.items()):
                yield f"{_OTHER}{code} {value.normalize():f} @ Player {tpn}"
        for tpn in sorted(self.expelled):
            yield f"{_EXPELLED} @ Player {tpn}"


def decisions_in(report: Report) -> Decisions:
    """Those that the report states. A given tie-break has its library code, even if no player has a value."""
    ours = {_OTHER + code: code for code in GIVEN_TIEBREAKS}
    codes = tuple(ours.get(code.upper(), code) for code in report.header.tiebreaks)
    given: dict[str, dict[int, Decimal]] = {
        ours[code]: {} for code in map(str.upper, report.header.tiebreaks) if code in ours
    }
    expelled = set()
    for mark in filter(None, map(_MARK.fullmatch, report.comments)):
        if (tpn := int(mark["tpn"])) not in report.event.by_tpn:
            continue
        if not mark["code"]:
            expelled.add(tpn)
        elif mark["code"] in given:
            given[mark["code"]][tpn] = Decimal(mark["value"])
    return Decisions(codes, given, frozenset(expelled))


def without_decisions(comments: Iterable[str]) -> list[str]:
    return [comment for comment in comments if not _MARK.fullmatch(comment)]
