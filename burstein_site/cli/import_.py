"""`burstein import`: a TRF loaded as a tournament of the site."""

from __future__ import annotations

import argparse
import re
import sys

from burstein_site.cli import file_commands
from tournaments.size_limits import MAX_ENTRIES, MAX_ROUNDS
from trf_io import Finding, InvalidFile, Reading, Severity, read_trf
from trf_io._internal import MAX_UPLOAD_BYTES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    file_commands.add_file_arguments(parser)
    parser.add_argument(
        "--club", metavar="SLUG", type=_slug, help="made if it does not exist (default: the site's only club)"
    )
    parser.add_argument("--public", action="store_true", help="list it for everyone (default: private)")
    parser.add_argument(
        "--format",
        type=str.lower,
        choices=["swiss", "round-robin"],
        help="default: record 192, or as the rounds suggest",
    )
    file_commands.add_system_argument(parser)
    parser.add_argument("--rounds", type=int, metavar="N", help="the planned number (default: the file's)")
    file_commands.add_rewrite_argument(parser)


@file_commands.with_exit_codes
def run(args: argparse.Namespace) -> int:
    # Read the file before loading the site, so that a rejected file does not create a data folder.
    data = file_commands.read_file(args.file, MAX_UPLOAD_BYTES)
    reading = read_trf(
        data,
        encoding=args.encoding,
        rewrite_missing=args.rewrite_missing,
        max_players=MAX_ENTRIES,
        max_rounds=MAX_ROUNDS,
    )
    if reading.errors:
        raise InvalidFile(reading.errors)
    if not args.format:
        reading.event(args.system)  # refuses a system that Burstein does not pair
    return _store(data, reading, args)


def _store(data: bytes, as_stated: Reading, args: argparse.Namespace) -> int:
    from burstein_site.cli.startup import load_site, migrate, using_database

    load_site()

    from tournaments.services.imports import file_formats, import_plan, importing, round_checks
    from tournaments.services.refusals import Refused

    # Only a Swiss has a system. A number of rounds says that the file is not to be taken for what it seems.
    implied = "swiss" if args.system else None if args.rounds is None else file_formats.name_in(as_stated)
    chosen = args.format.replace("-", "_") if args.format else implied
    reading, others = file_formats.read(
        data, chosen, encoding=args.encoding, rewrite_missing=args.rewrite_missing
    )
    for other in () if chosen else others:
        taken, offered = (name.replace("_", "-") for name in (file_formats.name_in(reading), other))
        file_commands.note(
            f"The file is read with --format {taken}. It can also be imported with --format {offered}."
        )
    usable = import_plan.suggested_choices(reading)
    if args.rounds is not None and "planned_rounds" not in usable:
        file_commands.note("--rounds is not used: in this format the rounds follow from the field.")
    system = (
        file_commands.event_with_system(reading, args.system) if "system" in usable else reading.event()
    ).system
    visibility = "public" if args.public else "private"
    choices = {"system": system, "visibility": visibility}
    try:
        plan = import_plan.prepare(
            reading, choices | ({} if args.rounds is None else {"planned_rounds": args.rounds})
        )
    except Refused as refusal:
        raise file_commands.BadArgument(str(refusal)) from None
    if plan.errors:
        raise InvalidFile(plan.errors)
    file_commands.print_findings(plan.findings)
    if args.rounds is None and not reading.states_rounds:
        file_commands.note(
            "If more rounds are to be played, give their planned number with --rounds, or raise it in Settings."
        )
    if plan.tournament.fide_rated:
        file_commands.note("The file has FIDE IDs and ratings, so the event is taken to be FIDE rated.")
    checks = round_checks.check_all(plan.event, round_checks.SECONDS_IN_A_COMMAND)
    for check in plan.with_names(checks):
        severity = Severity.ASSUMPTION if check.outcome == "same" else Severity.WARNING
        file_commands.print_findings(
            Finding(severity, "import-check", sentence, round=check.round) for sentence in check.sentences
        )
    with using_database():
        migrate()
        tournament, is_new = importing.create_for_command(args.club, plan, checks)
    if is_new:
        file_commands.note(
            f"The club “{tournament.club.slug}” is new, and belongs to the site's administrator."
        )
    sys.stderr.flush()
    facts = ", ".join(f"{name} {value}" for name, value in plan.facts._asdict().items())
    file_commands.write_output(
        f"Imported into {tournament.club.slug}, as {visibility}: {facts}\n{tournament.get_absolute_url()}\n"
    )
    return 0


def _slug(text: str) -> str:
    if not re.fullmatch(r"[-a-z0-9_]{1,60}", text.lower()):
        raise argparse.ArgumentTypeError(f"must be the last part of a club's address, not {text!r}")
    return text.lower()
