"""`burstein standings`: a TRF's standings as CSV."""

from __future__ import annotations

import argparse
from collections.abc import Container
from decimal import Decimal

from burstein_site.cli import file_commands, withdrawals
from pairing import Event, Standing, standings
from pairing._internal import TYPED, format_value, is_tiebreak, rules_of, tiebreak
from trf_io._internal import decisions_in, write_csv


def add_arguments(parser: argparse.ArgumentParser) -> None:
    file_commands.add_file_arguments(parser)
    parser.add_argument(
        "--tiebreaks",
        metavar="CODES",
        help="default: record 202 or 212, or else BH/C1,BH,SB for a Swiss and DE,WIN,SB,KS for a round robin",
    )
    parser.add_argument("--round", type=int, metavar="N", help="default: the last round that has results")
    parser.add_argument(
        "--unrated-as", type=int, metavar="RATING", help="what the unrated count as in tie-breaks"
    )
    withdrawals.add_argument(parser)


@file_commands.with_exit_codes
def run(args: argparse.Namespace) -> int:
    reading = withdrawals.with_withdrawn(file_commands.load_trf(args.file, args.encoding), args.withdrawn)
    event = reading.report.event
    after = _last_round_with_results(event) if args.round is None else args.round
    if not 0 <= after <= event.rounds_paired:
        raise file_commands.BadArgument(
            f"There are no standings after round {after}: the file has {event.rounds_paired}."
        )
    stated, given, expelled = decisions_in(reading.report)
    if after < event.rounds_paired:  # a play-off and lots settle only the final places
        given = {code: values if code == TYPED else {} for code, values in given.items()}
    if args.tiebreaks is None:
        codes = _supported_tiebreaks(event, stated, given)
    else:
        codes = [code for code in args.tiebreaks.upper().replace(",", " ").split() if code != "PTS"]
    try:
        table = standings(
            event, codes, after=after, unrated_as=args.unrated_as, given=given, expelled=expelled
        )
    except ValueError as error:
        raise file_commands.BadArgument(str(error)) from None
    if table.open_games:
        file_commands.note(f"These standings are not final. Games without a result: {table.open_games}.")
    for code in table.dropped:
        file_commands.note(
            f"{code} is left empty, as some players are unrated. --unrated-as gives them a rating."
        )
    rows = [_cells(row, event) for row in table.rows]
    file_commands.write_output(write_csv([["rank", "tpn", "name", "points", *codes], *rows]))
    return 0


def _cells(row: Standing, event: Event) -> list[int | str | Decimal | None]:
    rank, points = (row.rank, row.points) if row.is_ranked else (None, None)
    return [rank, row.tpn, event.by_tpn[row.tpn].name, *map(_number, (points, *row.values))]


def _number(value: Decimal | None) -> Decimal | None:
    return None if value is None else Decimal(format_value(value))


def _last_round_with_results(event: Event) -> int:
    last = rules_of(event.format).standings_round(event)
    if last < event.rounds_paired:
        file_commands.note(
            f"Round {last + 1} has no results yet, so these are the standings after round {last}."
        )
    return last


def _supported_tiebreaks(event: Event, codes: tuple[str, ...], given: Container[str]) -> list[str]:
    rules, kept = rules_of(event.format), []
    for code in codes:
        if not is_tiebreak(code) and code not in given:
            file_commands.note(f"The file's tie-break {code} is not supported, and is left out.")
        elif objection := rules.objection(tiebreak(code)):
            file_commands.note(f"{objection} It is left out of the file's tie-breaks.")
        else:
            kept.append(code)
    return kept or list(rules.default_tiebreaks)
