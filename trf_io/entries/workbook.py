"""From an .xlsx file to rows of cells."""

from __future__ import annotations

import io
import warnings
import zipfile
from datetime import date
from itertools import islice

from trf_io.decoding import MEGABYTE
from trf_io.entries.cells import HEADER_WITHIN, MAX_COLUMNS, Row, too_many_rows, trimmed
from trf_io.entries.columns import header_strength
from trf_io.entries.values import clean
from trf_io.findings import FileTooLarge, InvalidFile, Notes, quoted

MAX_UNPACKED_BYTES = 20 * MEGABYTE
MAX_SHEETS = 20
_EMPTY_ROWS_READ = 20_000  # formatting can stretch a sheet to a million empty rows
SAVE_AS = "Save the list as .xlsx or CSV, or copy its cells and paste them."


def workbook_rows(data: bytes, max_players: int, notes: Notes) -> list[Row]:
    """The first visible sheet with a header, or else the first with anything on it."""
    try:
        sheets = _sheets(data, max_players)
    except InvalidFile:
        raise
    except Exception as error:  # a damaged workbook raises whatever its zip, XML or cell reader meets
        raise InvalidFile.because(
            "not-a-list", f"This is not a readable .xlsx workbook. {SAVE_AS}"
        ) from error
    if not sheets:
        return []

    def has_header(title: str) -> bool:
        return any(header_strength(row.cells) > 1 for row in sheets[title][:HEADER_WITHIN])

    title = max(sheets, key=has_header)
    if len(sheets) > 1:
        notes.assume("sheet", f"The workbook has {len(sheets)} sheets, of which {quoted(title)} was read.")
    return sheets[title]


def _sheets(data: bytes, max_players: int) -> dict[str, list[Row]]:
    from openpyxl import load_workbook

    sheets = {}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions, which are not read
        book = load_workbook(_unpacked(data), read_only=True, data_only=True, keep_links=False)
        for sheet in [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"][:MAX_SHEETS]:
            # Some programs state a sheet's size wrongly.
            sheet.reset_dimensions()
            rows: list[Row] = []
            found = islice(sheet.iter_rows(values_only=True), max_players + _EMPTY_ROWS_READ)
            for number, cells in enumerate(found, 1):
                if texts := trimmed([_text(cell) for cell in cells[:MAX_COLUMNS]]):
                    rows.append(Row(number, "\t".join(texts), texts))
                if len(rows) > max_players + HEADER_WITHIN:
                    raise too_many_rows(max_players)
            if rows:
                sheets[sheet.title] = rows
        book.close()
    return sheets


def _unpacked(data: bytes) -> io.BytesIO:
    """The same zip, uncompressed. Asked for a whole member, `zipfile` unpacks far past its stated size."""
    plain = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(plain, "w") as copy:
        members = {member.filename: member for member in archive.infolist()}
        if sum(member.file_size for member in members.values()) > MAX_UNPACKED_BYTES:
            message = f"Unpacked, the workbook is over the limit of {MAX_UNPACKED_BYTES // MEGABYTE} MB."
            raise FileTooLarge.because("too-large", message)
        for name, member in members.items():
            # The other methods unpack a whole block at once, however large.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("an unusual compression")
            with archive.open(member) as content:
                copy.writestr(name, content.read(member.file_size))
    return plain


def _text(cell: object) -> str:
    if isinstance(cell, date):
        return cell.isoformat()[:10]
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else clean(str(cell))
