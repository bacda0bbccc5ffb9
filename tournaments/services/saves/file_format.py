"""The save file's container: gzipped JSON Lines, with a header line first and a checksum line last.

It writes and reads lines, and knows nothing of what the rows in them mean.
"""

import codecs
import gzip
import io
import json
import math
import re
import zlib
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from hashlib import sha256
from itertools import chain
from typing import IO, Any, NamedTuple, NoReturn

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from pairing import __version__
from tournaments.services.refusals import Refused

MEGABYTE = 1024 * 1024

_GZIP = b"\x1f\x8b"
_UTF16 = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_SUSPECT_ESCAPE = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")


class Format(NamedTuple):
    """A file format's name, version and size limits."""

    name: str
    version: int  # the one that is written, and the highest that is read
    max_bytes: int
    max_unpacked_bytes: int
    max_line_bytes: int
    max_lines: int


class Line(NamedTuple):
    """One row of a save, with its line number and its size in characters."""

    number: int
    size: int
    table: str
    values: dict[str, Any]


class BadSave(Refused):
    """The refusal of a save. Any `values` fill the message's placeholders, such as the line at fault."""

    def __init__(self, message: str, **values: object) -> None:
        super().__init__(message % values if values else message, "file")


def not_a_row(line: int) -> BadSave:
    return BadSave(_("The save is damaged at line %(line)d: it is not a row."), line=line)


def write(format: Format, rows: Iterable[tuple[str, dict[str, Any]]], into: IO[bytes]) -> None:
    header = {"format": format.name, "version": format.version, "program": __version__}
    checksum = sha256()
    with gzip.GzipFile("", "wb", compresslevel=6, fileobj=into, mtime=0) as packed:
        for line in map(_canonical, chain([header], rows)):
            checksum.update(line)
            packed.write(line)
        packed.write(json.dumps({"sha256": checksum.hexdigest()}).encode() + b"\n")


def is_named(format: Format, file: IO[bytes]) -> bool:
    """Whether the file's first line names this format. It checks nothing else."""
    try:
        with closing(_lines(format, file)) as lines:
            header = _parse(next(lines, (1, ""))[1], 1)
    except BadSave:
        return False
    return isinstance(header, dict) and header.get("format") == format.name


def verify(format: Format, file: IO[bytes]) -> int:
    """Return the file's version. Refuse one that is of another kind, newer, cut short, altered or over a limit."""
    if file.seek(0, io.SEEK_END) > format.max_bytes:
        raise BadSave(_("The file is over the limit of %(mb)d MB."), mb=format.max_bytes // MEGABYTE)
    lines, checksum = _lines(format, file), sha256()
    if (first := next(lines, None)) is None:
        raise BadSave(_("The file is empty."))
    number, last = first
    version = _version_in_header(format, last)
    for following in lines:
        checksum.update(_canonical(_parse(last, number)))
        number, last = following
    if not (stated := re.fullmatch(r'\{\s*"sha256"\s*:\s*"([0-9a-f]{64})"\s*\}', last)):
        raise BadSave(_("The save is cut short: its last line, the checksum, is missing."))
    if stated[1] != checksum.hexdigest():
        raise BadSave(_("The save has been altered or damaged: its checksum does not match."))
    return version


def read(format: Format, file: IO[bytes]) -> Iterator[Line]:
    """The rows of a file that `verify` has passed, one at a time."""
    lines = _lines(format, file)
    next(lines)
    previous = next(lines)
    for following in lines:
        number, text = previous
        match _parse(text, number):
            case [str(table), dict(values)]:
                yield Line(number, len(text), table, values)
            case _other:
                raise not_a_row(number)
        previous = following


def _canonical(item: Any) -> bytes:
    """An item as the line that the checksum covers, so that spacing, escapes and the order of keys do not matter."""
    try:
        return json.dumps(item, ensure_ascii=False, separators=(",", ":"), sort_keys=True).encode() + b"\n"
    except RecursionError:
        raise BadSave(_("The save is damaged: a value is nested too deeply.")) from None


def _version_in_header(format: Format, line: str) -> int:
    try:
        header = _parse(line, 1)
    except BadSave:
        header = None
    if not isinstance(header, dict) or header.get("format") != format.name:
        raise _not_a_save()
    version = header.get("version")
    if type(version) is not int or version < 1:
        raise BadSave(_("The save is damaged at line 1: it does not say which version of the format it has."))
    if version > format.version:
        message = _(
            "This save was made by a newer version of Burstein (%(program)s, format %(theirs)s). "
            "This site reads formats up to %(ours)d, so it must be upgraded first."
        )
        raise BadSave(
            message, program=str(header.get("program"))[:20], theirs=str(version)[:9], ours=format.version
        )
    return version


def _not_a_save() -> BadSave:
    return BadSave(_("This is not a Burstein tournament save. A TRF is loaded with “Import a TRF”."))


def _lines(format: Format, file: IO[bytes]) -> Generator[tuple[int, str], None, None]:
    """The numbered lines that are not empty. The file may have been unzipped, or saved as UTF-16 or with CRLF."""
    file.seek(0)
    is_packed = file.read(2) == _GZIP
    file.seek(0)
    source: Any = gzip.GzipFile(fileobj=file, mode="rb") if is_packed else file
    number = size = 0
    try:
        encoding = "utf-16" if source.read(2) in _UTF16 else "utf-8-sig"
        source.seek(0)
        text = io.TextIOWrapper(source, encoding)
        try:
            while line := text.readline(format.max_line_bytes + 1):
                number, size = number + 1, size + len(line)
                _check_size(format, number, len(line), size)
                if line := line.strip():
                    yield number, line
        finally:
            if not source.closed:
                text.detach()  # or it would close the caller's file
    except UnicodeError:
        if not number and not is_packed:
            raise _not_a_save() from None
        raise BadSave(_("The save is damaged: it is no longer UTF-8 text.")) from None
    except EOFError:
        raise BadSave(_("The save is cut short. Perhaps its download did not finish.")) from None
    except (gzip.BadGzipFile, zlib.error):
        raise BadSave(_("The save is damaged: it cannot be unpacked.")) from None


def _check_size(format: Format, lines: int, length: int, size: int) -> None:
    if length > format.max_line_bytes:
        message = _("Line %(line)d of the file is over the limit of %(mb)d MB.")
        raise BadSave(message, line=lines, mb=format.max_line_bytes // MEGABYTE)
    if size > format.max_unpacked_bytes:
        message = _("The file unpacks to more than the limit of %(mb)d MB.")
        raise BadSave(message, mb=format.max_unpacked_bytes // MEGABYTE)
    if lines > format.max_lines:
        message = ngettext(
            "The file has more than the limit of %(count)s line.",
            "The file has more than the limit of %(count)s lines.",
            format.max_lines,
        )
        raise BadSave(message, count=intcomma(format.max_lines))


def _parse(text: str, number: int) -> Any:
    try:
        value = json.loads(text, parse_constant=_refuse, parse_float=_finite)
        if _SUSPECT_ESCAPE.search(text):
            _check_text(value)
    except (ValueError, RecursionError):
        message = _("The save is damaged at line %(line)d: it is not JSON that a database can hold.")
        raise BadSave(message, line=number) from None
    return value


def _check_text(value: Any) -> None:
    """Raise ValueError on a NUL or half a surrogate pair, which a database cannot store."""
    if isinstance(value, str) and b"\0" in value.encode():  # half a surrogate pair fails to encode
        _refuse(value)
    if isinstance(value, dict | list):
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _check_text(item)


def _finite(text: str) -> float:
    return float(text) if math.isfinite(float(text)) else _refuse(text)


def _refuse(text: str) -> NoReturn:
    raise ValueError(text)
