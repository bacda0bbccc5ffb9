"""`burstein pair`: the next round of a TRF."""

import argparse

from burstein_site.cli import files
from pairing import Log, SearchFailed, pair


def add_arguments(parser: argparse.ArgumentParser) -> None:
    files.add_file_arguments(parser)
    files.add_system_argument(parser)
    parser.add_argument("--log", metavar="FILE", help="write the search log here, also if the search fails")
    files.add_limit_arguments(parser)


@files.with_exit_codes
def run(args: argparse.Namespace) -> int:
    limits = files.limits_of(args)
    files.refuse_to_overwrite(args.file, args.log)
    reading = files.load_trf(args.file, args.encoding)
    event = files.event_to_pair(reading, args.system)
    try:
        paired = pair(event, limits=limits, explain=bool(args.log))
    except SearchFailed as failure:
        _write_log(failure.log, args.log)
        raise
    _write_log(paired.log, args.log)
    files.write_output(files.pairs_text(reading, paired.boards, paired.bye))
    return 0


def _write_log(log: Log, path: str | None) -> None:
    if path:
        files.write_output(str(log), path)
