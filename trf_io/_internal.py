"""The names beyond the public API of `trf_io` that the rest of Burstein uses. They may change in any release.

The other packages import from `trf_io` or from here, and from no other module of the library.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from trf_io._date_parsing import DateOrder, possible_dates
from trf_io._decoding import (
    ENCODINGS,
    MAX_FILE_BYTES,
    MAX_UPLOAD_BYTES,
    MEGABYTE,
    decode,
    read_limited,
    refuse_over,
    split_lines,
)
from trf_io._findings import Notes, as_message, errors_in, quoted
from trf_io._names import fold, latin, start_order_key, tidy
from trf_io._texts import declare_wordings
from trf_io._trf.formats import likely_format, trf_format
from trf_io._trf.layout import NATIONAL_ID_WIDTH, exact_points

if TYPE_CHECKING:
    from trf_io._entries.as_text import list_as_text
    from trf_io._entries.cells import MAX_COLUMNS
    from trf_io._entries.corrections import column_choice, corrected_rows, rating_or_text, trf_as_table
    from trf_io._entries.fields import NAME_FIELDS, Speed
    from trf_io._entries.values import ENTRY_FIELDS
    from trf_io._header_checks import header_findings
    from trf_io._identity import (
        Identity,
        People,
        Person,
        are_same,
        differ,
        name_key,
        name_words,
        national_key,
        share_an_id,
        surnames_differ,
    )
    from trf_io._player_checks import (
        FIRST_BIRTH_YEAR,
        has_other_script,
        has_stacked_accents,
        is_possible_birth_date,
        is_readable,
    )
    from trf_io._rating_lists.national_columns import NATIONAL_FIELDS, NationalColumns
    from trf_io._rating_lists.reader import ListReader
    from trf_io._rating_lists.rows import ListedPlayer, Rows
    from trf_io._spreadsheet_writer import Cell, write_csv, write_xlsx
    from trf_io._time_control import TimeControl, parse_time_control
    from trf_io._time_control.rating_rules import lowest_rating_not_rated
    from trf_io._trf.decisions import Decisions, decisions_in, without_decisions
    from trf_io._trf.writer import trf_name
    from trf_io._trf.written_text import (
        lines_to_compare,
        player_names,
        with_players_renamed,
    )

__all__ = [  # noqa: RUF022
    # Reading a file within a size limit, and decoding it
    "ENCODINGS", "MAX_FILE_BYTES", "MAX_UPLOAD_BYTES", "MEGABYTE", "decode", "read_limited", "refuse_over",
    "split_lines",
    # Errors and warnings about a file
    "Notes", "as_message", "declare_wordings", "errors_in", "quoted",
    # Comparing, sorting and transliterating names
    "fold", "latin", "start_order_key", "tidy",
    # Who is the same person
    "Identity", "People", "Person", "are_same", "differ", "name_key", "name_words", "national_key",
    "share_an_id", "surnames_differ",
    # Checks on a player's details
    "FIRST_BIRTH_YEAR", "has_other_script", "has_stacked_accents", "is_possible_birth_date", "is_readable",
    # What a format means in a TRF
    "likely_format", "trf_format",
    # Play-offs, typed values, lots and expulsions in a TRF
    "Decisions", "decisions_in", "without_decisions",
    # TRF fields
    "NATIONAL_ID_WIDTH", "exact_points", "trf_name",
    # Time controls, and the checks that need no games
    "TimeControl", "header_findings", "lowest_rating_not_rated", "parse_time_control",
    # The text of a stored TRF
    "lines_to_compare", "player_names", "with_players_renamed",
    # Dates as people write them
    "possible_dates",
    # Entry lists
    "DateOrder", "ENTRY_FIELDS", "MAX_COLUMNS", "corrected_rows", "list_as_text", "rating_or_text",
    "NAME_FIELDS", "Speed", "column_choice", "trf_as_table",
    # Rating lists
    "ListReader", "ListedPlayer", "NATIONAL_FIELDS", "NationalColumns", "Rows",
    # Writing spreadsheets
    "Cell", "write_csv", "write_xlsx",
]  # fmt: skip

# These are loaded on first use, so that `burstein pair` and the search process start without them.
_LAZY_NAMES = {
    "_entries.as_text": ("list_as_text",),
    "_entries.cells": ("MAX_COLUMNS",),
    "_entries.corrections": ("column_choice", "corrected_rows", "rating_or_text", "trf_as_table"),
    "_entries.fields": ("NAME_FIELDS", "Speed"),
    "_entries.values": ("ENTRY_FIELDS",),
    "_header_checks": ("header_findings",),
    "_identity": (
        "Identity",
        "People",
        "Person",
        "are_same",
        "differ",
        "name_key",
        "name_words",
        "national_key",
        "share_an_id",
        "surnames_differ",
    ),
    "_player_checks": (
        "FIRST_BIRTH_YEAR",
        "has_other_script",
        "has_stacked_accents",
        "is_possible_birth_date",
        "is_readable",
    ),
    "_rating_lists.national_columns": ("NATIONAL_FIELDS", "NationalColumns"),
    "_rating_lists.reader": ("ListReader",),
    "_rating_lists.rows": ("ListedPlayer", "Rows"),
    "_spreadsheet_writer": ("Cell", "write_csv", "write_xlsx"),
    "_time_control": ("TimeControl", "parse_time_control"),
    "_time_control.rating_rules": ("lowest_rating_not_rated",),
    "_trf.decisions": ("Decisions", "decisions_in", "without_decisions"),
    "_trf.written_text": (
        "lines_to_compare",
        "player_names",
        "with_players_renamed",
    ),
    "_trf.writer": ("trf_name",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _LAZY_NAMES.items():
            if name in names:
                return getattr(import_module(f"trf_io.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
