"""`burstein-engine`: bbpPairings' and JaVaFo's arguments, output and exit codes, for programs that call them."""

import argparse
import os
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from burstein_site.cli import Parser, configure_output, file_commands
from burstein_site.cli.engine import reports
from pairing import Event, NoLegalPairing, RoundCheck, System, __version__, check_round, pair
from pairing._internal import NO_LIMITS, allows_baku, rules_of, search_log_of, with_baku

INTERNAL_ERROR = 2

_VERSION = f"Burstein {__version__} (not approved by FIDE)"
_USAGE = """%(prog)s [-r]
       %(prog)s [-r] [--dutch | --burstein] INPUT [-b] -p [OUTPUT] [-l [LIST]]
       %(prog)s [-r] [--dutch | --burstein] INPUT [-b] -c [ROUND] [-l [LIST]]
       %(prog)s [-r] [--dutch | --burstein] (MODEL -g | -g [CONFIG]) [-b] [--random] -o TRF [-s SEED] [-l [LIST]]"""


class Output(NamedTuple):
    event: Event
    text: str
    checklist: Callable[[], list[str]]  # built only if it is asked for
    status: int = 0


def main(argv: Sequence[str] | None = None) -> int:
    configure_output()
    words = list(sys.argv[1:] if argv is None else argv)
    if words in ([], ["-r"]):
        print(_VERSION)
        return 0
    args = _parse(words)
    if args.version:
        print(_VERSION)
    try:
        return _run(args)
    except Exception:
        # Python would exit with 1, which callers read as "no legal pairing".
        sys.excepthook(*sys.exc_info())
        return INTERNAL_ERROR


def make_parser() -> Parser:
    parser = Parser(prog="burstein-engine", usage=_USAGE, allow_abbrev=False)
    parser.add_argument("input", nargs="?", metavar="INPUT", help="a TRF file")
    parser.add_argument("-r", dest="version", action="store_true", help="print the version")
    system = parser.add_mutually_exclusive_group()
    for choice in System:
        system.add_argument(f"--{choice}", dest="system", action="store_const", const=choice)
    action = parser.add_mutually_exclusive_group(required=True)
    action.add_argument("-p", dest="pairs", nargs="?", const="", metavar="OUTPUT", help="pair the next round")
    action.add_argument("-c", dest="check", action="store_true", help="check every round, or only ROUND")
    action.add_argument(
        "-g", dest="config", nargs="?", const="", metavar="CONFIG", help="generate a tournament"
    )
    parser.add_argument("-b", dest="baku", action="store_true", help="accelerate by the Baku method")
    parser.add_argument(
        "--random", action="store_true", help="also draw the settings that bbpPairings does not have"
    )
    parser.add_argument("-o", dest="trf", metavar="TRF", help="where to write the generated tournament")
    parser.add_argument("-s", dest="seed", type=int, metavar="SEED", help="its random seed")
    parser.add_argument("-l", dest="checklist", nargs="?", const="", metavar="LIST", help="write a checklist")
    return parser


def _parse(words: list[str]) -> argparse.Namespace:
    parser = make_parser()
    # ROUND is not declared as the value of -c, which would then swallow the file in "-c INPUT".
    args, rest = parser.parse_known_args(words)
    args.round = int(rest.pop()) if args.check and rest and re.fullmatch("[0-9]{1,4}", rest[-1]) else None
    if rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if args.config is None and (not args.input or args.trf or args.seed is not None):
        parser.error("-p and -c need an input file, and take neither -o nor -s")
    if args.random and (args.config is None or args.input):
        parser.error("--random goes with -g, and takes no model")
    if args.config is not None and (not args.trf or (args.input and args.config)):
        parser.error("-g needs -o, and takes a model or a configuration but not both")
    return args


@file_commands.with_exit_codes
def _run(args: argparse.Namespace) -> int:
    source = args.input or args.config
    output = _output_path(args.pairs or args.trf, source)
    checklist = None
    if args.checklist is not None:
        base = output if output and args.trf else source
        checklist = _output_path(args.checklist or Path(base).with_suffix(".list").name, base)
    file_commands.refuse_to_overwrite(source, output, checklist)

    try:
        event, text, tables, status = (_generate if args.trf else _check if args.check else _pair)(args)
    except NoLegalPairing as failure:  # in a generated tournament
        return _report_no_pairing(failure)
    file_commands.write_output(text, output)
    if checklist and (rules := rules_of(event.format)).has_schedule:
        file_commands.note(
            f"The checklist was not written: a {rules.name} has no scoregroups or colour preferences."
        )
    elif checklist:
        try:
            file_commands.write_output("".join(tables()) + _VERSION + "\n", checklist)
        except OSError as error:
            file_commands.note(f"The checklist was not written. {checklist}: {error.strerror}")
    return status


def _output_path(name: str | None, base: str | None) -> str | None:
    """The path of an output file. As in bbpPairings, one named without a folder goes in the input's folder."""
    if not name:
        return None
    return name if not base or "/" in name or os.sep in name else str(Path(base).parent / name)


def _accelerated(event: Event, args: argparse.Namespace) -> Event:
    """The event with Baku acceleration if -b asks for it, unless the file has its own virtual points."""
    if not args.baku or any(any(player.virtual_points) for player in event.players):
        return event
    if (rules := rules_of(event.format)).has_schedule:
        raise file_commands.BadArgument(f"A {rules.name} has no acceleration.")
    if not allows_baku(event.scoring):
        raise file_commands.BadArgument("-b needs a win to be worth two draws, and a loss nothing.")
    return with_baku(event)


def _pair(args: argparse.Namespace) -> Output:
    """Pair the next round. With no legal pairing, callers look for an empty output and the checklist."""
    reading = file_commands.load_trf(args.input, system=args.system)
    event = reading.event(args.system)
    file_commands.check_fit_to_pair(reading)
    event = _accelerated(event, args)
    try:
        pairing = pair(event, limits=NO_LIMITS)
        text, log, status = file_commands.pairs_text(reading, pairing.boards, pairing.bye), pairing.log, 0
    except NoLegalPairing as failure:
        text, log, status = "", failure.log, _report_no_pairing(failure)
    return Output(
        event, text, lambda: [reports.checklist(event, search_log_of(log), reading.file_numbers)], status
    )


def _report_no_pairing(failure: NoLegalPairing) -> int:
    """Say so in bbpPairings' words, which callers search standard error for, and return the exit code."""
    print(f"error: No valid pairing exists. {failure}", file=sys.stderr)
    return file_commands.NO_LEGAL_PAIRING


def _check(args: argparse.Namespace) -> Output:
    """List the differences in one round, or in every round and the ranks. They are no failure: the exit code is 0."""
    from burstein_site.cli.rank_check import check_ranks, print_warnings

    reading = file_commands.load_trf(args.input, system=args.system)
    event, numbers = _accelerated(reading.event(args.system), args), reading.file_numbers
    checks = _check_rounds(event, args.round)
    if args.round is None:
        print_warnings(check_ranks(reading))
    text = "".join(reports.differences(Path(args.input).stem, check, numbers) for check in checks) + "\n"
    return Output(event, text, lambda: reports.checklists(event, checks, numbers))


def _check_rounds(event: Event, only: int | None = None) -> list[RoundCheck]:
    rounds = range(1, event.rounds_paired + 1) if only is None else [only]
    return [check_round(event, number, limits=NO_LIMITS) for number in rounds]


def _generate(args: argparse.Namespace) -> Output:
    from burstein_site.cli.engine.generator_settings import recipe_from_configuration, recipe_from_model
    from burstein_site.cli.generate import as_trf, new_seed
    from pairing._internal import generate

    seed = new_seed() if args.seed is None else args.seed
    if args.input:
        model = file_commands.load_trf(args.input, system=args.system)
        recipe = recipe_from_model(model.event(args.system), model.report.header.tiebreaks)
    else:
        content = file_commands.read_file(args.config) if args.config else b""
        recipe = recipe_from_configuration(content, args.system or System.DUTCH, seed, draw_all=args.random)
    recipe = recipe._replace(baku=recipe.baku or args.baku)
    event = generate(recipe, seed)
    numbers = {tpn: tpn for tpn in event.by_tpn}
    return Output(
        event, as_trf(event, recipe, seed), lambda: reports.checklists(event, _check_rounds(event), numbers)
    )
