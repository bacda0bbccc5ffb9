"""`burstein pair`: the next round of a TRF."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

import pairing
from burstein_site.cli import files
from pairing.errors import SearchFailed

if TYPE_CHECKING:
    from pairing import SearchLog


def add_arguments(parser: argparse.ArgumentParser) -> None:
    limits = pairing.Limits()
    files.add_file_arguments(parser)
    files.add_system_argument(parser)
    parser.add_argument("--log", metavar="FILE", help="write the search log here, also if the search fails")
    parser.add_argument(
        "--time-limit", type=float, default=limits.seconds, metavar="SECONDS", help="default: %(default)g"
    )
    parser.add_argument(
        "--node-limit", type=int, default=limits.nodes, metavar="N", help="default: %(default)d"
    )


@files.with_exit_codes
def run(args: argparse.Namespace) -> int:
    if not (args.time_limit > 0 and args.node_limit > 0):
        raise files.BadArgument("--time-limit and --node-limit must be above zero.")
    reading = files.load_trf(args.file, args.encoding)
    event = files.event_to_pair(reading, args.system)
    limits = pairing.Limits(seconds=args.time_limit, nodes=args.node_limit)
    try:
        paired = pairing.pair(event, limits=limits, explain=bool(args.log))
    except SearchFailed as failure:
        _write_log(failure.log, args.log)
        raise
    _write_log(paired.log, args.log)
    files.write_output(files.pairs_text(reading, ((b.white, b.black) for b in paired.boards), paired.bye))
    return 0


def _write_log(log: SearchLog, path: str | None) -> None:
    if path:
        files.write_output(pairing.log_text(log), path)
