"""`burstein validate`: the rating-report checklist for a TRF."""

from __future__ import annotations

import argparse
from collections import Counter

from burstein_site.cli import file_commands
from pairing._internal import FORFEITS, PLAYED_GAMES, ZERO
from trf_io import InvalidFile, Reading, Severity, checklist, read_trf
from trf_io._internal import errors_in, exact_points


def add_arguments(parser: argparse.ArgumentParser) -> None:
    file_commands.add_file_arguments(parser)
    parser.add_argument("--unrated", action="store_true", help="do not ask for IDs and personal details")


@file_commands.with_exit_codes
def run(args: argparse.Namespace) -> int:
    reading = read_trf(file_commands.read_file(args.file), encoding=args.encoding)
    if not reading.report.event.players:
        raise InvalidFile(reading.errors)
    file_commands.print_findings(
        finding for finding in reading.findings if finding.severity is Severity.ASSUMPTION
    )
    findings = checklist(reading, rated=not args.unrated)
    errors = len(errors_in(findings))
    verdict = "Not ready" if errors else "Ready"
    lines = [
        _summary_line(reading),
        *(f"{file_commands.describe(finding)} [{finding.code}]" for finding in findings),
        f"{verdict} as a final report: {_count(errors, 'error')}, {_count(len(findings) - errors, 'warning')}.",
    ]
    file_commands.write_output("\n".join(lines) + "\n")
    return 1 if errors else 0


def _summary_line(reading: Reading) -> str:
    event = reading.report.event
    boards = Counter(
        record.result
        for player in event.players
        for record in player.records
        if record and player.tpn < (record.opponent or 0)
    )
    counts = (
        _count(len(event.players), "player"),
        _count(event.rounds_paired, "round"),
        _count(sum(boards[result] for result in PLAYED_GAMES), "game"),
        _count(sum(boards[result] for result in FORFEITS), "forfeit"),
    )
    return f"{', '.join(counts)}, {exact_points(sum(reading.stated_points.values(), ZERO))} points"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
