"""Finds a list among its rows: the header, the lines around the entries, and names split by their comma."""

from __future__ import annotations

import re

from trf_io.entries.cells import HEADER_WITHIN, Row, split_at_spaces
from trf_io.entries.columns import Field, header_strength, heading_field, is_wordy
from trf_io.entries.values import whole_number
from trf_io.findings import Notes, Place, quoted
from trf_io.names import fold

_ABOUT_THE_LIST = re.compile(
    r"^#|^[-=_|: +]+$|^(grand )?(totals?|sum|summa|totalt|antal|toplam|итого|всего|average|count)\b[\W\d]*$"
    r"|^(generated|exported|printed|source|page \d|notes?:|last update)|^\(?\d+ (rows|players|entries)"
)
_EVENT_WORDS = re.compile(
    r"\b(open|cup|championships?|tournament|memorial|entries|list|turnering|\w*lista|\w*masterskap\w*"
    r"|turnuvasi|listesi|турнир|список|первенство)\b"
)


def find_list(rows: list[Row], has_header: bool | None, notes: Notes) -> tuple[list[str], list[Row]]:
    """The headings, if any, and the rows that are entries."""
    strengths = (
        [header_strength(row.cells) for row in rows[:HEADER_WITHIN]] if has_header is not False else []
    )
    # A one-word heading further down is more likely a player's name than the end of a long title.
    strengths = [strength if strength > 1 or index < 3 else 0 for index, strength in enumerate(strengths)]
    headings: list[str] = []
    start = 0
    if any(strengths) or (has_header and rows):
        index = strengths.index(max(strengths))
        headings, start = rows[index].cells, index + 1
        for row in rows[:index]:
            _skip(row, "stands above the header", notes)
    elif has_header is None:
        while start < len(rows) - 1 and _is_title(rows[start], rows[start + 1]):
            _skip(rows[start], "is taken as the list's title", notes)
            start += 1
    entries = []
    for row in rows[start:]:
        first = next((cell for cell in row.cells if cell), "")
        if row.cells == headings:
            _skip(row, "repeats the header", notes)
        elif _ABOUT_THE_LIST.search(fold(first)) and not re.match(r"#\d", first):
            _skip(row, "is not an entry", notes)
        else:
            entries.append(row)
    return headings, _with_whole_names(entries, headings)


def _skip(row: Row, why: str, notes: Notes) -> None:
    text = " ".join(filter(None, row.cells))
    notes.assume("line-skipped", f"{quoted(text)} {why}, and is left out.", Place(row.line))


def _is_title(row: Row, following: Row) -> bool:
    filled = [cell for cell in row.cells if cell]
    stands_apart = following.line > row.line + 1 and len(following.cells) > 1
    return (
        len(filled) == 1
        and bool(_EVENT_WORDS.search(fold(filled[0])))
        and (stands_apart or len(following.cells) > 1 or " " in filled[0])
    )


def _with_whole_names(rows: list[Row], headings: list[str]) -> list[Row]:
    """Join "Last" and "First" into one cell where an unquoted comma has put rows out of step."""
    if headings:
        fields = [known[0] if (known := heading_field(heading)) else None for heading in headings]
        if Field.NAME not in fields or Field.LAST_NAME in fields or Field.FIRST_NAME in fields:
            return rows
        at = fields.index(Field.NAME)
        wants_no_words = fields[at + 1 : at + 2] in ([Field.RATING], [Field.TITLE], [Field.FIDE_ID])
        return [
            _joined(row, at)
            if (wants_no_words or len(row.cells) > len(headings))
            and _is_split(row, at)
            and _has_comma(row, at)
            else row
            for row in rows
        ]
    rows = [split_at_spaces(row) for row in rows]
    starts = [next((at for at, cell in enumerate(row.cells) if is_wordy(cell)), 0) for row in rows]
    split = [_is_split(row, at) for row, at in zip(rows, starts, strict=True)]
    whole = [
        row.cells[at + 1 : at + 2] for row, at, apart in zip(rows, starts, split, strict=True) if not apart
    ]
    # Rows are in step if the others leave the given name's cell empty, and go on after it.
    has_commas = any("," in row.cells[at] for row, at in zip(rows, starts, strict=True) if row.cells)
    if not any(cell and cell[0] for cell in whole) and not (has_commas and any(split)):
        return rows
    return [_joined(row, at) if apart else row for row, at, apart in zip(rows, starts, split, strict=True)]


def _is_split(row: Row, at: int) -> bool:
    last, first, after = (*row.cells[at : at + 3], "", "", "")[:3]
    if not is_wordy(last) or not is_wordy(first) or "," in last:
        return False
    # In "Anna Berg, abc" the second cell is a bad rating, but not in "Berg, anna, 1850".
    return not first.islower() or last.islower() or whole_number(after) is not None


def _has_comma(row: Row, at: int) -> bool:
    return bool(re.search(rf"{re.escape(row.cells[at])}\s*,", " ".join(row.text.split())))


def _joined(row: Row, at: int) -> Row:
    return row._replace(cells=[*row.cells[:at], ", ".join(row.cells[at : at + 2]), *row.cells[at + 2 :]])
