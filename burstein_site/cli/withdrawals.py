"""Who has withdrawn. A round robin's standings depend on it, and a TRF has no record for it."""

import argparse
from collections.abc import Iterator
from dataclasses import replace

from burstein_site.cli.file_commands import BadArgument
from pairing import Event, Result
from pairing._internal import rules_of
from trf_io import Reading, Report


def add_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--withdrawn",
        type=_numbers,
        metavar="NUMBERS",
        help="who left a round robin, such as 3,5 (default: those whom the file's comments name)",
    )


def _numbers(text: str) -> frozenset[int]:
    words = text.replace(",", " ").split()
    if not all(word.isdecimal() and len(word) < 10 for word in words):
        raise argparse.ArgumentTypeError("list pairing numbers with commas between them, such as 3,5.")
    return frozenset(map(int, words))


def with_withdrawn(reading: Reading, tpns: frozenset[int] | None) -> Reading:
    """The reading with the players of --withdrawn, if it was given, in place of any that the file names."""
    if tpns is None:
        return reading
    event = reading.report.event
    rules = rules_of(event.format)
    if not (format := rules.with_withdrawn(event.format, tpns)):
        raise BadArgument(
            f"--withdrawn is for a round robin. The file is a {rules.name}, which ranks everyone who entered."
        )
    if unknown := sorted(tpns - event.by_tpn.keys()):
        raise BadArgument(f"--withdrawn: no player has the number {unknown[0]}.")
    return replace(reading, report=replace(reading.report, event=replace(event, format=format)))


def with_possible_leavers(report: Report) -> Iterator[Event]:
    """The event as it would be if its lowest ranked player, or the two lowest, and so on, had left too early to count.

    Another program's file may be ranked so without saying it. That excuses its ranks, but never sets any.
    """
    event, rules = report.event, rules_of(report.event.format)
    if rules.not_ranked(event):
        return
    left: frozenset[int] = frozenset()
    for player in sorted(event.players, key=lambda player: -(report.details_of(player).rank or 0)):
        left |= {player.tpn}
        format = rules.with_withdrawn(event.format, left)
        if not format or rules.not_ranked(without := replace(event, format=format)) != left:
            return
        if not any(record and record.result is Result.FORFEIT_LOSS for record in player.records):
            return
        yield without
