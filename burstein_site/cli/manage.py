"""`burstein manage ARGS`: Django's management commands, for an installed copy."""

import argparse

from django.core.management import execute_from_command_line

from burstein_site.cli.startup import load_site


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # No argument can start with a NUL, so every word goes to Django, --help included.
    parser.prefix_chars = "\0"
    parser.add_argument("words", nargs=argparse.REMAINDER, metavar="ARGS")


def run(args: argparse.Namespace) -> int:
    load_site()
    execute_from_command_line(["burstein manage", *args.words])
    return 0
