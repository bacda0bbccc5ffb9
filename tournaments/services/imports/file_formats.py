"""Reads a file in the format in which it is to be imported, and says which others are open to it."""

from tournaments.formats import DEFAULT_FORMAT, FORMATS, format_name
from tournaments.models import MAX_ENTRIES, MAX_ROUNDS
from trf_io import Reading, read_trf
from trf_io._internal import likely_format


def read(
    data: bytes, chosen: str | None = None, *, encoding: str | None = None, rewrite_missing: bool = False
) -> tuple[Reading, list[str]]:
    """The file in the chosen format, or else in the one that suits it, and the names of the others on offer.

    A file with no code is offered the format that it seems to have. One that cannot be imported in its own is
    offered the Swiss, which takes any rounds.
    """

    def read_as(name: str | None) -> Reading:
        return read_trf(
            data,
            encoding=encoding,
            rewrite_missing=rewrite_missing,
            max_players=MAX_ENTRIES,
            max_rounds=MAX_ROUNDS,
            format=FORMATS[name].file_format if name else None,
        )

    stated = read_as(None)
    event, suggested = stated.report.event, name_in(stated)
    readings = {suggested: stated}
    has_code = stated.system or stated.report.foreign_system
    likely = None if has_code else likely_format(event, stated.report.header.event_type)
    if _objection(stated):
        readings[DEFAULT_FORMAT] = read_as(DEFAULT_FORMAT)
    elif likely and (name := format_name(likely)) not in readings:
        readings[name] = read_as(name)
        suggested = suggested if _objection(readings[name]) else name
    name = chosen if chosen and chosen in FORMATS else suggested
    return readings.get(name) or read_as(name), [other for other in readings if other != name]


def name_in(reading: Reading) -> str:
    """The stored name of the format in which a file was read."""
    return format_name(reading.report.event.format)


def _objection(reading: Reading) -> str | None:
    format = FORMATS[name_in(reading)]
    return format.objection_to_import(format.as_imported(reading.report.event))
