"""`burstein pair`: the next round of a TRF."""

import argparse

from burstein_site.cli import file_commands
from pairing import Log, SearchFailed, pair


def add_arguments(parser: argparse.ArgumentParser) -> None:
    file_commands.add_file_arguments(parser)
    file_commands.add_system_argument(parser)
    parser.add_argument("--log", metavar="FILE", help="write the search log here, also if the search fails")
    file_commands.add_limit_arguments(parser)


@file_commands.with_exit_codes
def run(args: argparse.Namespace) -> int:
    limits = file_commands.limits_of(args)
    file_commands.refuse_to_overwrite(args.file, args.log)
    reading = file_commands.load_trf(args.file, args.encoding, system=args.system)
    file_commands.check_fit_to_pair(reading)
    event = file_commands.event_with_system(reading, args.system)
    try:
        paired = pair(event, limits=limits, explain=bool(args.log))
    except SearchFailed as failure:
        _write_log(failure.log, args.log)
        raise
    _write_log(paired.log, args.log)
    file_commands.write_output(file_commands.pairs_text(reading, paired.boards, paired.bye))
    return 0


def _write_log(log: Log, path: str | None) -> None:
    if path:
        file_commands.write_output(str(log), path)
