"""`burstein check`: pair every round of a TRF again, check its ranks, and list the differences."""

import argparse
from collections.abc import Iterator

from burstein_site.cli import file_commands, withdrawals
from burstein_site.cli.rank_check import check_ranks, print_warnings
from pairing import Board, Event, RoundCheck, check_round
from pairing._internal import failed_search, impasse_summary, name_with_tpn, rules_of
from trf_io import Reading

DIFFERENCES = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    file_commands.add_file_arguments(parser)
    file_commands.add_system_argument(parser)
    file_commands.add_limit_arguments(parser)
    parser.add_argument(
        "--ranks",
        action="store_true",
        help="fail on ranks that the file's tie-breaks do not give (default: warn)",
    )
    parser.add_argument(
        "--unrated-as", type=int, metavar="RATING", help="what the unrated count as in tie-breaks"
    )
    withdrawals.add_argument(parser)


@file_commands.with_exit_codes
def run(args: argparse.Namespace) -> int:
    limits = file_commands.limits_of(args)
    reading = file_commands.load_trf(args.file, args.encoding, system=args.system)
    reading = withdrawals.with_withdrawn(reading, args.withdrawn)
    event = file_commands.event_with_system(reading, args.system)
    differing = 0
    for number in range(1, event.rounds_paired + 1):
        check = check_round(event, number, limits=limits)
        differing += not check.agrees
        file_commands.write_output("".join(f"{line}\n" for line in _describe(check, event, reading)))
    verdict = f"{differing} with differences" if differing else "no differences"
    rounds = "1 round" if event.rounds_paired == 1 else f"{event.rounds_paired} rounds"
    file_commands.write_output(f"{rounds} checked, {verdict}.\n")
    ranks = check_ranks(reading, args.unrated_as)
    if args.ranks:
        file_commands.write_output("".join(f"{line}\n" for line in (*ranks.wrong, ranks.summary)))
    else:
        print_warnings(ranks)
    return DIFFERENCES if differing or (args.ranks and ranks.wrong) else 0


def _describe(check: RoundCheck, event: Event, reading: Reading) -> Iterator[str]:
    rules = rules_of(event.format)

    def board_text(board: Board) -> str:
        return " - ".join(
            name_with_tpn(reading.file_numbers[tpn], event.by_tpn[tpn].name)
            if tpn
            else rules.odd_one_out_name
            for tpn in board
        )

    yield f"Round {check.round} ({rules.paired_by(event, check.round)}): {'agrees' if check.agrees else 'differs'}"
    if search := failed_search(check.log):
        yield f"  {impasse_summary(search)}"
    yield from (f"  engine: {board_text(board)}" for board in check.expected)
    yield from (f"  file:   {board_text(board)}" for board in check.recorded)
