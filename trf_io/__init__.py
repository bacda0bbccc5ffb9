"""Chess tournament files: TRF, entry lists and tables. Nothing here needs Django."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from trf_io.decoding import ENCODINGS, read_limited
    from trf_io.entries.columns import Field
    from trf_io.entries.reader import EntryList, EntryRow, read_entries
    from trf_io.entries.values import Entry
    from trf_io.findings import FileTooLarge, Finding, InvalidFile, Severity
    from trf_io.rating_checklist import checklist
    from trf_io.report import Details, Header, Report
    from trf_io.tables import write_csv, write_xlsx
    from trf_io.time_control import TimeControl, parse_time_control
    from trf_io.trf.reader import read_trf
    from trf_io.trf.reading import Reading
    from trf_io.trf.writer import trf_name, write_trf

__all__ = [
    "ENCODINGS", "Details", "Entry", "EntryList", "EntryRow", "Field", "FileTooLarge", "Finding", "Header",
    "InvalidFile", "Reading", "Report", "Severity", "TimeControl", "checklist", "parse_time_control",
    "read_entries", "read_limited", "read_trf", "trf_name", "write_csv", "write_trf", "write_xlsx",
]  # fmt: skip

# Each name is loaded on first use, so that a command pays only for what it needs.
_HOMES = {
    "decoding": ("ENCODINGS", "read_limited"),
    "entries.columns": ("Field",),
    "entries.reader": ("EntryList", "EntryRow", "read_entries"),
    "entries.values": ("Entry",),
    "findings": ("FileTooLarge", "Finding", "InvalidFile", "Severity"),
    "rating_checklist": ("checklist",),
    "report": ("Details", "Header", "Report"),
    "tables": ("write_csv", "write_xlsx"),
    "time_control": ("TimeControl", "parse_time_control"),
    "trf.reader": ("read_trf",),
    "trf.reading": ("Reading",),
    "trf.writer": ("trf_name", "write_trf"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"trf_io.{module}"), name)
        raise AttributeError(f"module 'trf_io' has no attribute {name!r}")
