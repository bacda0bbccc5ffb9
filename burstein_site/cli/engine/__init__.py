"""`burstein-engine`: bbpPairings' arguments, output and exit codes, for programs that call it."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from burstein_site.cli import Parser, files
from burstein_site.cli.engine import reports
from pairing.check import check_round
from pairing.engine import pair
from pairing.event import System
from pairing.version import __version__

INTERNAL_ERROR = 2

_VERSION = f"Burstein {__version__} (not approved by FIDE)"
_USAGE = """%(prog)s [-r]
       %(prog)s [-r] (--dutch | --burstein) INPUT -p [OUTPUT] [-l [LIST]]
       %(prog)s [-r] (--dutch | --burstein) INPUT -c [-l [LIST]]
       %(prog)s [-r] (--dutch | --burstein) (MODEL -g | -g [CONFIG]) -o TRF [-s SEED] [-l [LIST]]"""


def main(argv: Sequence[str] | None = None) -> int:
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


def _parse(words: list[str]) -> argparse.Namespace:
    parser = Parser(prog="burstein-engine", usage=_USAGE, allow_abbrev=False)
    parser.add_argument("input", nargs="?", metavar="INPUT", help="a TRF file")
    parser.add_argument("-r", dest="version", action="store_true", help="print the version")
    system = parser.add_mutually_exclusive_group(required=True)
    for choice in System:
        system.add_argument(f"--{choice}", dest="system", action="store_const", const=choice)
    action = parser.add_mutually_exclusive_group(required=True)
    action.add_argument("-p", dest="pairs", nargs="?", const="", metavar="OUTPUT", help="pair the next round")
    action.add_argument("-c", dest="check", action="store_true", help="check every round")
    action.add_argument(
        "-g", dest="config", nargs="?", const="", metavar="CONFIG", help="generate a tournament"
    )
    parser.add_argument("-o", dest="trf", metavar="TRF", help="where to write the generated tournament")
    parser.add_argument("-s", dest="seed", type=int, metavar="SEED", help="its random seed")
    parser.add_argument("-l", dest="checklist", nargs="?", const="", metavar="LIST", help="write a checklist")
    args = parser.parse_args(words)
    if args.config is None and (not args.input or args.trf or args.seed is not None):
        parser.error("-p and -c need an input file, and take neither -o nor -s")
    if args.config is not None and (not args.trf or (args.input and args.config)):
        parser.error("-g needs -o, and takes a model or a configuration but not both")
    return args


@files.with_exit_codes
def _run(args: argparse.Namespace) -> int:
    if args.config is not None:
        _generate(args)
    elif args.check:
        _check(args)
    else:
        _pair(args)
    return 0


def _beside(name: str, base: str) -> str:
    """bbpPairings puts a file named without a folder in the folder of its input."""
    return str(Path(base).with_name(name)) if Path(name).name == name else name


def _write_checklist(args: argparse.Namespace, base: str, tables: list[str]) -> None:
    path = _beside(args.checklist or Path(base).with_suffix(".list").name, base)
    try:
        files.write_output("".join(tables) + _VERSION + "\n", path)
    except OSError as error:
        files.note(f"The checklist was not written. {path}: {error.strerror}")


def _pair(args: argparse.Namespace) -> None:
    reading = files.load_trf(args.input)
    event = files.event_to_pair(reading, args.system)
    pairing = pair(event)
    output = _beside(args.pairs, args.input) if args.pairs else None
    files.write_output(files.pairs_text(reading, pairing.boards, pairing.bye), output)
    if args.checklist is not None:
        _write_checklist(args, args.input, [reports.checklist(event, pairing.log, reading.file_numbers)])


def _check(args: argparse.Namespace) -> None:
    """Differences are no failure here: the exit code is 0."""
    reading = files.load_trf(args.input)
    event = files.event_under(reading, args.system)
    checks = [check_round(event, number) for number in range(1, event.rounds_paired + 1)]
    name, numbers = Path(args.input).stem, reading.file_numbers
    files.write_output("".join(reports.differences(name, check, numbers) for check in checks) + "\n")
    if args.checklist is not None:
        _write_checklist(
            args, args.input, reports.checklists(event, [check.log for check in checks], numbers)
        )


def _generate(args: argparse.Namespace) -> None:
    from burstein_site.cli.engine.recipes import recipe_from_configuration, recipe_from_model
    from burstein_site.cli.generate import as_trf, new_seed
    from pairing.generator import generate

    seed = new_seed() if args.seed is None else args.seed
    if args.input:
        recipe = recipe_from_model(files.load_trf(args.input).event(args.system))
    else:
        recipe = recipe_from_configuration(
            files.read_file(args.config) if args.config else b"", args.system, seed
        )
    event = generate(recipe, seed)
    source = args.input or args.config
    output = _beside(args.trf, source) if source else args.trf
    files.write_output(as_trf(event, seed), output)
    if args.checklist is not None:
        logs = [check_round(event, number).log for number in range(1, event.rounds + 1)]
        _write_checklist(args, output, reports.checklists(event, logs, {tpn: tpn for tpn in event.by_tpn}))
