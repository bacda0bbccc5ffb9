"""Changes to a file's content that random bytes would seldom hit on."""

import ast
import re
from contextlib import suppress
from pathlib import Path

AWKWARD = [
    *("0", "-1", "99", "100", "9999", "10000", "2147483648", "9" * 19, "9" * 400, "9" * 5000),
    *("0.001", "99.9999999", "1e9", "1e999999999", "NaN", "sNaN", "Infinity", "½", "²", "٣", "①"),
    *("0001-01-01", "9999-12-31", "2023-02-29", "01/02/03", "31 dec 1999", "0001-01-01T00:00:00+23:59"),
    *("ß", "İ", "ŉ", "ﷺ", "Ёлка", "🨀", "\u0301", "\u200d", "\u202e", "\u2028", "\ufeff", "\ufffd"),
    *"\0\t\r\n\x1a\x1c\x85\xa0 \"',;|%{<&\\",
]
ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "cp1251")
_PIECE = re.compile(rb"[0-9.]+|[A-Za-z_\x80-\xff]+|.", re.DOTALL)


def words_in(paths):
    """The short texts of a reader's source are its format's codes, headings and keywords."""
    nodes = (node for path in paths for node in ast.walk(ast.parse(Path(path).read_bytes())))
    texts = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    return sorted({word for text in texts for word in text.split(", ") if 0 < len(word) < 25})


def edited(data, chance, words):
    word = chance.choice(chance.choice([AWKWARD, words])).encode(errors="replace")
    lines = data.splitlines(keepends=True) or [b""]
    at = chance.randrange(len(lines))
    pieces = list(_PIECE.finditer(line := lines[at]))
    start, end = chance.choice([p for p in pieces if p[0] != b" "] or pieces).span() if line else (0, 0)
    match chance.randrange(12):
        case 0:
            del lines[at : at + chance.choice([1, 1, 5])]
        case 1:
            lines.insert(at, chance.choice(lines))
        case 2:
            lines[at] = line[:start] + word + line[start:]
        case 3:
            return data.decode(errors="replace").encode(chance.choice(ENCODINGS), "replace")
        case 4 | 5:  # the columns after it stay in place
            before, after = line[:end].decode(errors="replace"), line[end:]
            width = max(end - start, len(text := word.decode()))
            lines[at] = (before[:-width] + text.rjust(width)).encode() + after
        case 6 | 7:
            lines[at] = line[:start] + b"%*d" % (end - start, chance.randrange(12)) + line[end:]
        case _:
            lines[at] = line[:start] + word + line[end:]
    return b"".join(lines)


def stretched(data, chance, size):
    """With one part repeated to `size` bytes, which shows work that grows faster than the file."""
    lines = data.splitlines(keepends=True) or [b""]
    at = chance.randrange(len(lines))
    start = chance.randint(0, len(line := lines[at]))
    if chance.random() < 0.3:
        start, part = 0, line
    elif chance.random() < 0.3:
        part = chance.choice(AWKWARD).encode()
    else:
        part = line[start : start + chance.choice([1, 1, 2, 3, 5, 10])]
    with suppress(ZeroDivisionError):
        # Either one long line, or many that each stay under a limit on lines.
        copies = chance.choice([1, 1, size // 9000])
        lines[at] = (line[:start] + part * (size // copies // len(part)) + line[start:]) * copies
    return b"".join(lines)
