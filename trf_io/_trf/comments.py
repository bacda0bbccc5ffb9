"""The `###` lines of a TRF: free comments, and the marks of an early end and of withdrawals."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Iterator

from pairing._internal import rules_of
from trf_io._findings import Notes, Place
from trf_io._names import latin, tidy
from trf_io._report import Report
from trf_io._texts import trf as texts

CODE = "###"
_WIDTH = 116
_INDENT = "  "  # of a wrapped comment's later lines
# No record says so, and a lower number of rounds would change how the played ones are to be paired.
_ENDED = "Event ended @ Round "
# Nor does any say who withdrew, which decides who is ranked in a round robin.
_WITHDRAWN = "Withdrawn @ Player "
# A word of a column ruler: SSSS, sTTT, BBBB/BB/BB, PPP1, 1111 or 1234567890.
_RULER_WORD = re.compile(r"[a-z]?([A-Z0-9])(?:\1|/)*+[0-9]?|[a-z]|[0-9]{10,}+")
_RULER_SIGN = re.compile(r"([A-Z])\1\1|123456789|^1 +2 +3 +4 ")


def is_ruler(text: str) -> bool:
    """Whether the text only marks the columns of its file."""
    return bool(_RULER_SIGN.search(text)) and all(map(_RULER_WORD.fullmatch, text.split()))


def comment_lines(report: Report) -> Iterator[str]:
    """The report's comments wrapped in ASCII lines, so that nothing in one can end a line and start a record."""
    from textwrap import wrap  # only the writer needs it, so `burstein pair` starts without

    ended = [f"{_ENDED}{report.final_round}"] if report.final_round else []
    withdrawn = rules_of(report.event.format).withdrawn(report.event.format)
    for comment in (*report.comments, *ended, *(f"{_WITHDRAWN}{tpn}" for tpn in sorted(withdrawn))):
        for line in wrap(latin(comment), _WIDTH, subsequent_indent=_INDENT, break_on_hyphens=False):
            yield f"{CODE} {line}"


def read_comments(lines: Iterable[tuple[int, str]]) -> dict[int, str]:
    """The comments by their first lines' numbers, with each that was wrapped joined again. Rulers are left out."""
    parts: dict[int, list[str]] = {}
    current: list[str] = []
    previous = ""
    for number, line in lines:
        written = line.removeprefix(CODE).removeprefix(" ")
        text = tidy(written)
        did_not_fit = len(previous) + 1 + len(text.partition(" ")[0]) > _WIDTH
        if not text or (is_ruler(text) and not (current and written == _INDENT + text)):
            current = []
        elif current and written == _INDENT + text and did_not_fit:
            current.append(text)
        else:
            current = parts[number] = [text]
        previous = written
    return {number: " ".join(words) for number, words in parts.items()}


def take_withdrawn(comments: dict[int, str], tpns: Container[int]) -> list[int]:
    """Remove the marks of these players' withdrawals from the comments, and return the TPNs of those marked."""
    marks = {number: re.fullmatch(f"{_WITHDRAWN}([0-9]{{1,4}})", text) for number, text in comments.items()}
    withdrawn = {number: int(mark[1]) for number, mark in marks.items() if mark and int(mark[1]) in tpns}
    for number in withdrawn:
        del comments[number]
    return list(withdrawn.values())


def take_final_round(comments: dict[int, str], paired: int, rounds: int, notes: Notes) -> int | None:
    """Remove the mark of an early end from the comments, and return its round if that is the file's last."""
    final_round = None
    for number, text in list(comments.items()):
        if found := re.fullmatch(f"{_ENDED}([0-9]{{1,3}})", text):
            del comments[number]
            if not 0 < int(found[1]) == paired:
                notes.warn("line-left-out", texts.ENDED_ELSEWHERE(round=int(found[1])), Place(number))
            elif paired < rounds:
                final_round = paired
    return final_round
