"""Entries that are, or may be, the same person."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from trf_io._entries.values import MAX_TEXT, Entry
from trf_io._findings import Finding, Severity
from trf_io._names import fold, latin


def duplicates(entries: Sequence[tuple[int, Entry]]) -> Iterator[Finding]:
    """Takes each entry with its line. The later of two is marked: as an error unless something parts them."""
    by_id: dict[int, int] = {}
    by_name: dict[str, tuple[int, Entry]] = {}
    by_words: dict[tuple[str, ...], int] = {}
    for line, entry in entries:
        if not entry.name:
            continue
        name = fold(entry.name[:MAX_TEXT])
        words = tuple(sorted(re.findall(r"\w+", latin(name).lower().replace("'", ""))))
        same_id = by_id.setdefault(entry.fide_id, line) if entry.fide_id else line
        same_name, namesake = by_name.setdefault(name, (line, entry))
        same_words = by_words.setdefault(words, line)
        if same_id != line:
            yield Finding(
                Severity.ERROR, "duplicate", f"Line {same_id} has the same FIDE ID.", line, field="fide_id"
            )
        elif same_name != line and not _differ(entry, namesake):
            yield Finding(
                Severity.ERROR, "duplicate", f"Line {same_name} has the same name.", line, field="name"
            )
        elif same_words != line:
            message = f"Line {same_words} may be the same player."
            yield Finding(Severity.WARNING, "likely-duplicate", message, line, field="name")


def _differ(one: Entry, other: Entry) -> bool:
    marks = ((entry.fide_id, entry.national_id, entry.birth_date[:4]) for entry in (one, other))
    return any(a and b and a != b for a, b in zip(*marks, strict=True))
