"""What the commands that work on a file share: reading it, printing its findings, and the exit codes."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import wraps

from burstein_site.cli import BAD_INPUT, FILE_ACCESS, OVER_LIMIT
from pairing import (
    Event,
    EventTooLarge,
    InvalidEvent,
    LimitReached,
    Limits,
    NoLegalPairing,
    Swiss,
    System,
    UnknownTieBreak,
)
from pairing._internal import DEFAULT_LIMITS, rules_of
from trf_io import FileTooLarge, Finding, InvalidFile, Reading, Severity, read_trf
from trf_io._internal import MAX_FILE_BYTES, read_limited

NO_LEGAL_PAIRING = 1

Command = Callable[[argparse.Namespace], int]

_LABELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.ASSUMPTION: "note"}


class BadArgument(ValueError):
    """An option does not fit the file."""


def add_file_arguments(parser: argparse.ArgumentParser, what: str = "a TRF file") -> None:
    parser.add_argument("file", metavar="FILE", help=f"{what}, or - for standard input")
    parser.add_argument(
        "--encoding", help="the file's encoding, such as cp1251 (default: found from the file)"
    )


def add_system_argument(parser: argparse.ArgumentParser) -> None:
    choices = [system.value for system in System]
    parser.add_argument(
        "--system",
        type=str.lower,
        choices=choices,
        help="take the file as a Swiss (default: record 192, or else dutch)",
    )


def add_rewrite_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rewrite-missing", action="store_true", help="turn games against players not in the file into byes"
    )


def add_limit_arguments(parser: argparse.ArgumentParser) -> None:
    seconds, nodes = DEFAULT_LIMITS.seconds, DEFAULT_LIMITS.nodes
    parser.add_argument(
        "--time-limit", type=float, default=seconds, metavar="SECONDS", help="default: %(default)g"
    )
    parser.add_argument("--node-limit", type=int, default=nodes, metavar="N", help="default: %(default)d")


def limits_of(args: argparse.Namespace) -> Limits:
    if not (args.time_limit > 0 and args.node_limit > 0):
        raise BadArgument("--time-limit and --node-limit must be above zero.")
    return Limits(seconds=args.time_limit, nodes=args.node_limit)


def refuse_to_overwrite(source: str | None, *outputs: str | None) -> None:
    for output in filter(None, outputs):
        with suppress(OSError):
            if source and os.path.samefile(source, output):  # noqa: PTH121
                raise BadArgument(f"{output} is the input file, and writing to it would destroy it.")


def with_exit_codes(command: Command) -> Command:
    """Turn the errors that a user can cause into a message and an exit code."""

    @wraps(command)
    def run(args: argparse.Namespace) -> int:
        try:
            return command(args)
        except InvalidFile as error:
            print_findings(error.findings)
            return OVER_LIMIT if isinstance(error, FileTooLarge) else BAD_INPUT
        except NoLegalPairing as error:
            return _fail(str(error), NO_LEGAL_PAIRING)
        except (LimitReached, EventTooLarge) as error:
            return _fail(str(error), OVER_LIMIT)
        except (InvalidEvent, UnknownTieBreak, BadArgument) as error:
            return _fail(str(error), BAD_INPUT)
        except BrokenPipeError:
            raise
        except OSError as error:
            return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), FILE_ACCESS)

    return run


def _fail(message: str, status: int) -> int:
    print(f"error: {message}", file=sys.stderr)
    return status


def describe(finding: Finding) -> str:
    return f"{_LABELS[finding.severity]}: {finding}"


def print_findings(findings: Iterable[Finding]) -> None:
    sys.stderr.writelines(describe(finding) + "\n" for finding in findings)


def note(message: str) -> None:
    print(f"note: {message}", file=sys.stderr)


def read_file(path: str, limit: int = MAX_FILE_BYTES) -> bytes:
    if path == "-":
        return read_limited(sys.stdin.buffer, limit)
    with open(path, "rb") as stream:  # noqa: PTH123 (pathlib is slow to import)
        return read_limited(stream, limit)


def write_output(content: str | bytes, path: str | None = None) -> None:
    """Write to a file or standard output, as UTF-8 and with the content's own line ends on every platform."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    if path is None or path == "-":
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
    else:
        with open(path, "wb") as stream:  # noqa: PTH123
            stream.write(data)


def load_trf(
    path: str, encoding: str | None = None, *, system: str | None = None, rewrite_missing: bool = False
) -> Reading:
    """Read a TRF, and raise InvalidFile if it has errors. Its warnings and assumptions go to standard error.

    A `system` overrides record 192, and so makes any file a Swiss.
    """
    data = read_file(path)
    reading = read_trf(data, encoding=encoding, rewrite_missing=rewrite_missing)
    if system and (rules := rules_of(reading.report.event.format)).has_schedule:
        note(f"The file is a {rules.name}, but a system was asked for, so it is taken as a Swiss.")
        reading = read_trf(data, encoding=encoding, rewrite_missing=rewrite_missing, format=Swiss())
    if reading.errors:
        raise InvalidFile(reading.errors)
    print_findings(reading.findings)
    return reading


def event_with_system(reading: Reading, system: str | None) -> Event:
    event = reading.event(system)
    if not system and not reading.system and not rules_of(event.format).has_schedule:
        note("The file names no system (record 192), so it is taken as Dutch. --system chooses another.")
    return event


def check_fit_to_pair(reading: Reading) -> None:
    """Refuse a file whose length or a result is unknown, or whose points do not add up, if pairing depends on it."""
    if rules_of(reading.report.event.format).has_schedule:
        return
    if not reading.states_rounds:
        message = "Pairing needs the planned number of rounds. Add a line such as “142 9” or “XXR 9”."
        raise InvalidFile.because("rounds-missing", message)
    if any(finding.code == "unknown-result" for finding in reading.findings):
        message = "Pairing needs every result. Correct the unknown ones, or write “?” for a postponed game."
        raise InvalidFile.because("unknown-result", message)
    if any(finding.code == "total-mismatch" for finding in reading.findings):
        message = "The totals do not equal the rounds. Correct them, or state the scoring in record 162."
        raise InvalidFile.because("total-mismatch", message)


def pairs_text(reading: Reading, boards: Iterable[tuple[int, int]], bye: int | None) -> str:
    """The pairs in the engines' output format, with the file's own pairing numbers."""
    numbers = reading.file_numbers
    lines = [f"{numbers[white]} {numbers[black]}" for white, black in boards]
    lines += [f"{numbers[bye]} 0"] if bye else []
    return "".join(f"{line}\n" for line in (len(lines), *lines))
