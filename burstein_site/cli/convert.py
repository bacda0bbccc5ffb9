"""`burstein convert`: rewrites a TRF in clean form, as TRF16 or TRF-2026."""

from __future__ import annotations

import argparse
from dataclasses import replace
from itertools import pairwise

from burstein_site.cli import file_commands
from burstein_site.cli.withdrawals import with_possible_leavers
from pairing import Event, standings
from trf_io import Report, write_trf
from trf_io._internal import decisions_in


def add_arguments(parser: argparse.ArgumentParser) -> None:
    file_commands.add_file_arguments(parser)
    parser.add_argument("--to", required=True, type=str.lower, choices=["trf16", "trf26"], help="the version")
    file_commands.add_system_argument(parser)
    file_commands.add_rewrite_argument(parser)


@file_commands.with_exit_codes
def run(args: argparse.Namespace) -> int:
    reading = file_commands.load_trf(
        args.file, args.encoding, system=args.system, rewrite_missing=args.rewrite_missing
    )
    report = reading.report
    if args.system or not report.foreign_system:
        report = replace(
            report, event=file_commands.event_with_system(reading, args.system), foreign_system=""
        )
    if all(_has_stale_ranks(report, event) for event in (report.event, *with_possible_leavers(report))):
        file_commands.note("The file's ranks do not follow its points, so they are worked out afresh.")
        report = replace(
            report, details={tpn: replace(each, rank=None) for tpn, each in report.details.items()}
        )
    file_commands.write_output(write_trf(report, args.to))
    return 0


def _has_stale_ranks(report: Report, event: Event) -> bool:
    """Whether the file's ranks are incomplete or contradict the event's points.

    Other ranks are kept, since the file need not say which tie-breaks made them.
    """
    expelled = decisions_in(report).expelled
    rows = (row for row in standings(event, ()).rows if row.tpn not in expelled)
    ranked = sorted((report.details[row.tpn].rank or 0, -row.points) for row in rows)
    out_of_order = (a[1] > b[1] or (a[0] == b[0] and a[1] != b[1]) for a, b in pairwise(ranked))
    return any(rank for rank, _ in ranked) and (not ranked[0][0] or any(out_of_order))
