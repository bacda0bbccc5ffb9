"""`burstein standings`: a TRF's standings as CSV."""

from __future__ import annotations

import argparse
from decimal import Decimal

from burstein_site.cli import file_commands
from pairing import Event, Result, Swiss, standings
from pairing._internal import format_value, is_tiebreak, rules_of
from trf_io._internal import write_csv


def add_arguments(parser: argparse.ArgumentParser) -> None:
    file_commands.add_file_arguments(parser)
    default = ",".join(rules_of(Swiss()).default_tiebreaks)
    parser.add_argument("--tiebreaks", metavar="CODES", help=f"default: record 202 or 212, or else {default}")
    parser.add_argument("--round", type=int, metavar="N", help="default: the last round that has results")
    parser.add_argument(
        "--unrated-as", type=int, metavar="RATING", help="what the unrated count as in tie-breaks"
    )


@file_commands.with_exit_codes
def run(args: argparse.Namespace) -> int:
    reading = file_commands.load_trf(args.file, args.encoding)
    event = reading.report.event
    after = _last_round_with_results(event) if args.round is None else args.round
    if not 0 <= after <= event.rounds_paired:
        raise file_commands.BadArgument(
            f"There are no standings after round {after}: the file has {event.rounds_paired}."
        )
    if args.tiebreaks is None:
        codes = _supported_tiebreaks(reading.report.header.tiebreaks)
    else:
        codes = [code for code in args.tiebreaks.upper().replace(",", " ").split() if code != "PTS"]
    try:
        table = standings(event, codes, after=after, unrated_as=args.unrated_as)
    except ValueError as error:
        raise file_commands.BadArgument(str(error)) from None
    if table.open_games:
        file_commands.note(f"These standings are not final. Games without a result: {table.open_games}.")
    for code in table.dropped:
        file_commands.note(
            f"{code} is left empty, as some players are unrated. --unrated-as gives them a rating."
        )
    rows = [
        [row.rank, row.tpn, event.by_tpn[row.tpn].name, *map(_number, (row.points, *row.values))]
        for row in table.rows
    ]
    file_commands.write_output(write_csv([["rank", "tpn", "name", "points", *codes], *rows]))
    return 0


def _number(value: Decimal | None) -> Decimal | None:
    return None if value is None else Decimal(format_value(value))


def _last_round_with_results(event: Event) -> int:
    last = event.rounds_paired
    boards = [
        record for player in event.players if last and (record := player.record(last)) and record.opponent
    ]
    if boards and all(record.result is Result.PLAYING for record in boards):
        file_commands.note(
            f"Round {last} has no results yet, so these are the standings after round {last - 1}."
        )
        return last - 1
    return last


def _supported_tiebreaks(codes: tuple[str, ...]) -> list[str]:
    for code in codes:
        if not is_tiebreak(code):
            file_commands.note(f"The file's tie-break {code} is not supported, and is left out.")
    return [code for code in codes if is_tiebreak(code)] or list(rules_of(Swiss()).default_tiebreaks)
