"""The `burstein` program.

Each command is a module of this package with `add_arguments(parser)` and `run(args) -> int`. Only the
one asked for is imported, so the commands that work on a file start without Django.
"""

import argparse
import atexit
import gc
import io
import os
import sys
from functools import partial
from importlib import import_module
from keyword import iskeyword

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import ModuleType
    from typing import NoReturn

COMMANDS = {
    "serve": "Serve the site and run its pairing jobs",
    "worker": "Run the jobs of a site that has a broker",
    "scheduler": "Resend lost jobs, send mail and queue backups, beside `serve --web-only`",
    "migrate": "Bring the site's database up to date",
    "setup": "Print the link that makes the site's first administrator",
    "import": "Load a TRF file as a tournament of the site",
    "backup": "Write the whole site to one file",
    "restore": "Replace the whole site with a backup",
    "load-ratings": "Load a rating list into the site",
    "manage": "Run one of Django's management commands",
    "pair": "Pair the next round of a TRF file",
    "check": "Pair every round of a TRF file again, check its ranks, and list the differences",
    "generate": "Write a random tournament as TRF",
    "standings": "Write the standings of a TRF file as CSV",
    "validate": "Check a TRF file as a rating report",
    "convert": "Rewrite a TRF file clean, as TRF16 or TRF-2026",
    "players": "Write the players of an entry list or TRF file as CSV",
}

# The exit codes of bbpPairings. Each command defines its own meaning for 1.
BAD_INPUT = 3
OVER_LIMIT = 4
FILE_ACCESS = 5
INTERRUPTED = 130


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> "NoReturn":
        """Exit with 3 and not argparse's 2, which bbpPairings' callers read as an internal error."""
        self.print_usage(sys.stderr)
        self.exit(BAD_INPUT, f"{self.prog}: {message}\n")


def main(argv: "Sequence[str] | None" = None) -> int:
    configure_output()
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or words[0] not in COMMANDS:
        return _describe_program(words)
    if argv is None and words[0] == "pair":
        _collect_garbage_seldom()
    command, parser = load_command(words[0])
    try:
        status: int = command.run(parser.parse_args(words[1:]))
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has closed the pipe. Redirect the output, since Python flushes it again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FILE_ACCESS
    return status


def _collect_garbage_seldom() -> None:
    """Most of an ordinary round's time goes to starting and ending, where the collector would find nothing."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)


def configure_output() -> None:
    """Set up the output streams to print any text.

    Redirected output is UTF-8, and not Windows' code page. What a terminal cannot show is escaped.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def load_command(name: str) -> "tuple[ModuleType, Parser]":
    command = import_module(f"{__name__}.{name.replace('-', '_')}{'_' * iskeyword(name)}")
    parser = Parser(prog=f"burstein {name}", description=COMMANDS[name] + ".", allow_abbrev=False)
    # Adding an argument makes a formatter, which without a width would load shutil to ask for the terminal's.
    parser.formatter_class = partial(argparse.HelpFormatter, width=80)
    command.add_arguments(parser)
    parser.formatter_class = argparse.HelpFormatter
    return command, parser


def _describe_program(words: list[str]) -> int:
    from pairing import __version__

    parser = Parser(
        prog="burstein",
        description="Swiss (FIDE's Burstein and Dutch systems) and round-robin chess events. Not approved by FIDE.",
        epilog="`burstein COMMAND --help` describes a command.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"burstein {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    parser.parse_args(words)
    parser.print_help(sys.stderr)
    return BAD_INPUT
