"""`burstein generate`: a random tournament as TRF."""

import argparse
import secrets
from dataclasses import fields
from decimal import Decimal, InvalidOperation
from typing import Any

from burstein_site.cli import file_commands
from pairing import Event, RoundRobin, Scoring, Swiss, System, UnknownTieBreak
from pairing._internal import Count, Format, Recipe, generate, random_recipe, recipe_of, rules_of, tiebreak
from trf_io import Header, Report, write_trf

_FORMATS: dict[str, type[Format]] = {"swiss": Swiss, "round-robin": RoundRobin}
_MAX_TIEBREAKS = 20  # as many as the site takes
# By the recipe's field: the flag and its meaning.
_SHARES = {
    "draws": ("--draws", "share of the games that are drawn"),
    "forfeits": ("--forfeits", "share of the boards that either player or both forfeit"),
    "withdrawals": ("--withdrawals", "share of the players who leave early"),
    "late_entries": ("--late-entries", "share of the players who arrive after round 1"),
}
_SHARES_OR_COUNTS = {
    "full_byes": ("--full-byes", "full-point byes, as a share of the players' rounds"),
    "half_byes": ("--byes", "half-point byes, likewise"),
    "zero_byes": ("--absences", "zero-point byes, likewise"),
    "forfeit_wins": ("--forfeit-wins", "forfeit wins for White, as a share of the boards"),
    "forfeit_losses": ("--forfeit-losses", "forfeit losses for White, likewise"),
    "double_forfeits": ("--double-forfeits", "forfeits by both players, likewise"),
    "half_zero": ("--half-zero", "games that end 1/2-0, likewise"),
    "zero_half": ("--zero-half", "games that end 0-1/2, likewise"),
    "zero_zero": ("--zero-zero", "games that end 0-0, likewise"),
}


class _Setting(argparse.Action):
    """Stores an option in `given`, so that one that is set to its default differs from one that is left unset."""

    def __call__(
        self, parser: Any, namespace: argparse.Namespace, value: Any, flag: str | None = None
    ) -> None:
        namespace.given = namespace.given | {self.dest: self.const if self.nargs == 0 else value}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(given={})
    parser.add_argument(
        "--format", type=str.lower, choices=list(_FORMATS), default="swiss", help="default: swiss"
    )
    parser.add_argument(
        "--cycles", type=int, metavar="N", help="how often all meet in a round robin (default: 1)"
    )
    parser.add_argument("--players", type=int, action=_Setting, metavar="N")
    parser.add_argument(
        "--rounds", type=int, action=_Setting, metavar="R", help="a round robin's follow from the field"
    )
    parser.add_argument(
        "--random",
        action="store_true",
        help="draw the unset options from the seed, as leaving out --players or a Swiss's --rounds also does",
    )
    parser.add_argument("--seed", type=int, metavar="S", help="default: a new one, given in the event's name")
    parser.add_argument("--played", type=int, metavar="N", help="stop after this many rounds (default: all)")
    systems = [system.value for system in System]
    parser.add_argument(
        "--system",
        type=str.lower,
        choices=systems,
        action=_Setting,
        default="burstein",
        help="default: burstein",
    )
    for options, parse, forms in (
        (_SHARES, share, "0.05 or 5%%"),
        (_SHARES_OR_COUNTS, share_or_count, "0.05 or 5%%, or 3x for exactly three"),
    ):
        for name, (flag, meaning) in options.items():
            parser.add_argument(
                flag,
                dest=name,
                type=parse,
                action=_Setting,
                default=Recipe._field_defaults[name],
                metavar="RATE",
                help=f"{meaning}: {forms} (default: %(default)s)",
            )
    parser.add_argument(
        "--points", type=points, nargs=3, metavar=("WIN", "DRAW", "LOSS"), help="default: 1 0.5 0"
    )
    for flag, meaning in (("--baku", "accelerate by the Baku method"), ("--no-baku", "do not accelerate")):
        parser.add_argument(flag, dest="baku", action=_Setting, nargs=0, const=flag == "--baku", help=meaning)
    parser.add_argument(
        "--tiebreaks",
        type=tiebreak_list,
        action=_Setting,
        metavar="CODES",
        help="the list that the file states and ranks by (default: BH/C1,BH,SB, or DE,WIN,SB,KS in a round robin)",
    )


def share(text: str) -> float:
    """Parse a share such as 0.05 or 5%."""
    return float(text.removesuffix("%").replace(",", ".")) / (100 if text.endswith("%") else 1)


def share_or_count(text: str) -> float:
    """Parse a share, or a count such as 3x. A bare 1 has always been a share, so a count needs its mark."""
    if text[:-1].isdecimal() and text[-1] in "xX":
        return Count(text[:-1])
    if text.isdecimal() and int(text) > 1:
        raise argparse.ArgumentTypeError(f"a share must be from 0 to 1. For a count, write {text}x.")
    return share(text)


def tiebreak_list(text: str) -> tuple[str, ...]:
    """Parse tie-break codes, with commas or blanks between them, into their usual spelling."""
    codes = [code for code in text.upper().replace(",", " ").split() if code != "PTS"]
    if not 1 <= len(codes) <= _MAX_TIEBREAKS:
        raise argparse.ArgumentTypeError(f"list from 1 to {_MAX_TIEBREAKS} tie-breaks.")
    try:
        return tuple(tiebreak(code).code for code in codes)
    except UnknownTieBreak as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def points(text: str) -> Decimal:
    """Parse a number of points that a TRF can state: 0 to 99.9, in tenths."""
    try:
        value = Decimal(text.replace(",", "."))
        if 0 <= value < 100 and value == round(value, 1):
            return value
    except InvalidOperation:
        pass
    raise ValueError(text)


@file_commands.with_exit_codes
def run(args: argparse.Namespace) -> int:
    seed = new_seed() if args.seed is None else args.seed
    scoring = Scoring.of(*args.points) if args.points else Scoring()
    format = _format_of(args)
    system = System(args.given.get("system", args.system))
    given = args.given | {"format": format, "system": system, "scoring": scoring}
    needed = {"players"} if rules_of(format).has_schedule else {"players", "rounds"}
    if args.random or not given.keys() >= needed:
        recipe = random_recipe(given, seed, least_rounds=args.played or 1)
    else:
        recipe = recipe_of(given)
    file_commands.write_output(as_trf(generate(recipe, seed, played=args.played), recipe, seed))
    return 0


def _format_of(args: argparse.Namespace) -> Format:
    kind = _FORMATS[args.format]
    rules = rules_of(kind())
    options: dict[str, Any] = {} if args.cycles is None else {"cycles": args.cycles}
    refused = sorted(options.keys() - {field.name for field in fields(kind)})
    if rules.has_schedule and "system" in args.given:
        refused.append("system")
    if refused:
        raise file_commands.BadArgument(
            f"A {rules.name} takes no --{refused[0]}. --format chooses the format."
        )
    return kind(**options)


def new_seed() -> int:
    return secrets.randbelow(2**31)


def as_trf(event: Event, recipe: Recipe, seed: int) -> str:
    """The generated event as a file that states the recipe's tie-breaks, and ranks the players by them."""
    header = Header(name=f"Generated with seed {seed}", tiebreaks=recipe.tiebreaks)
    return write_trf(Report(event, header, baku=recipe.baku), "trf26")
