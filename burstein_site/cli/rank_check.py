"""Compares a file's ranks with the standings that its own tie-breaks give."""

import sys
from collections import Counter
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from burstein_site.cli.file_commands import note
from burstein_site.cli.withdrawals import with_possible_leavers
from pairing import Event, Standings, standings
from pairing._internal import OPEN_GAMES, is_tiebreak, name_with_tpn, rules_of, tiebreak
from trf_io import Reading
from trf_io._internal import decisions_in, quoted

_RULES_IN_FORCE = date(2026, 3, 1)
# The findings that mean that the file's ranking is not the one that we would calculate.
_DOUBTS = {
    "points-not-first": "the file does not rank by points first",
    "too-many-tiebreaks": "the file lists too many tie-breaks",
    "total-mismatch": "the file's totals do not equal its rounds",
}


class RankCheck(NamedTuple):
    """The result of checking the ranks: a sentence about each wrong one, and one about them all."""

    wrong: list[str]
    summary: str
    is_checked: bool = True


def check_ranks(reading: Reading, unrated_as: int | None = None) -> RankCheck:
    """Check the rank of every player. Those who are level on everything may share a rank, or come in any order."""
    if reason := _why_unchecked(reading):
        return _unchecked(reason)
    event, header = reading.report.event, reading.report.header
    codes, given, expelled = decisions_in(reading.report)

    def ranked(event: Event, codes: tuple[str, ...] = codes) -> Standings:
        return standings(event, codes, unrated_as=unrated_as, given=given, expelled=expelled)

    table = ranked(event)
    wrong = list(_wrong_ranks(reading, table))
    for possible in with_possible_leavers(reading.report) if wrong else ():
        if not any(_wrong_ranks(reading, ranked(possible))):
            numbers = ",".join(map(str, sorted(rules_of(possible.format).not_ranked(possible))))
            return _unchecked(f"they fit only with “--withdrawn {numbers}”, which the file does not state")
    if wrong and (lacking := [code for code, values in given.items() if not values]):
        return _unchecked(f"the file has no values for OTHER_{lacking[0]}")
    if wrong and table.dropped:
        # The event may have had a stand-in rating, which a TRF cannot state. Only the earlier tie-breaks are certain.
        certain = table.tiebreaks[: table.tiebreaks.index(table.dropped[0])]
        if not (wrong := list(_wrong_ranks(reading, ranked(event, certain)))):
            return _unchecked(f"{table.dropped[0]} needs the rating that unrated players count as")
    verdict = f"{len(wrong)} wrong" if wrong else "no differences"
    summary = f"Ranks checked by {', '.join(table.tiebreaks)}: {verdict}."
    is_older = header.start_date and header.start_date < _RULES_IN_FORCE
    if (
        wrong
        and is_older
        and any(tiebreak(code).kind in ("BH", "FB", "SB", "AOB") for code in table.tiebreaks)
    ):
        summary += " The event began before March 2026, when unplayed rounds counted differently."
    return RankCheck(wrong, summary)


def print_warnings(ranks: RankCheck) -> None:
    """Report wrong or unchecked ranks on standard error, apart from the lines that scripts read."""
    sys.stdout.flush()
    if ranks.wrong:
        sys.stderr.writelines(f"warning: {line}\n" for line in (*ranks.wrong, ranks.summary))
    elif not ranks.is_checked:
        note(ranks.summary)


def _unchecked(reason: str) -> RankCheck:
    return RankCheck([], f"The ranks are unchecked: {reason}.", is_checked=False)


def _why_unchecked(reading: Reading) -> str:
    report = reading.report
    event, (codes, given, _expelled) = report.event, decisions_in(report)
    ranks = [report.details_of(player).rank for player in event.players]
    if not all(ranks):
        return "some players have no rank" if any(ranks) else "the file has no ranks"
    if not codes:
        return "the file lists no tie-breaks in record 202 or 212"
    if unknown := [quoted(code) for code in codes if not is_tiebreak(code) and code not in given]:
        return f"Burstein does not know {', '.join(unknown)}"
    rules = rules_of(event.format)
    if barred := [quoted(code) for code in codes if rules.objection(tiebreak(code))]:
        return f"a {rules.name} may not use {', '.join(barred)}"
    if not event.rounds_paired:
        return "no round has been played"
    if any(record and record.result in OPEN_GAMES for player in event.players for record in player.records):
        return "some games have no result"
    return next((_DOUBTS[finding.code] for finding in reading.findings if finding.code in _DOUBTS), "")


def _wrong_ranks(reading: Reading, table: Standings) -> Iterator[str]:
    """Players who are not ranked share the last places."""
    first_unranked = 1 + sum(row.is_ranked for row in table.rows)
    sharing = Counter(min(row.rank, first_unranked) for row in table.rows)
    for row in table.rows:
        player = reading.report.event.by_tpn[row.tpn]
        stated, best = reading.report.details_of(player).rank, min(row.rank, first_unranked)
        places = range(best, best + sharing[best])
        if stated not in places:
            name = name_with_tpn(reading.file_numbers[row.tpn], player.name)
            right = f"{places[0]} to {places[-1]}" if len(places) > 1 else best
            yield f"{name} has rank {stated}, but the points and tie-breaks give {right}."
